package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.table.NumberFormat;

/** What a header's {@code Type} claims about a field. */
enum FormatType {
    UNKNOWN,
    ASCII,
    INTEGER,
    REAL,
    FIX,
    MONEY,
    DATE,
    TIME,
    TIMESTAMP,
    INTERVAL;

    /** Old builds write 0 for UNKNOWN. */
    static FormatType of(NumberFormat format) {
        for (FormatType type : values()) {
            if (type.name().equalsIgnoreCase(format.type())) {
                return type;
            }
        }
        return UNKNOWN;
    }

    /** The type of a field that has no value to tell better. */
    ValueType valueType() {
        return switch (this) {
            case UNKNOWN, ASCII -> ValueType.STRING;
            case INTEGER -> ValueType.INT;
            case REAL, FIX, MONEY, INTERVAL -> ValueType.DOUBLE;
            case DATE -> ValueType.DATE;
            case TIME -> ValueType.TIME;
            case TIMESTAMP -> ValueType.TIMESTAMP;
        };
    }
}
