package io.github.nifiqvd.core.value;

/** What a whole field is to the world outside Qlik, where each value of a field must be of one type. */
public enum ValueType {
    STRING,
    INT,
    LONG,
    DOUBLE,
    DECIMAL,
    DATE,
    TIME,
    TIMESTAMP;

    public boolean isTemporal() {
        return this == DATE || this == TIME || this == TIMESTAMP;
    }
}
