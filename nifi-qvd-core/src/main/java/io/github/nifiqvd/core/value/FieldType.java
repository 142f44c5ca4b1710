package io.github.nifiqvd.core.value;

/**
 * A field's type under a value mode.
 *
 * @param precision for DECIMAL, digits enough for every value at the scale; else 0
 * @param scale for DECIMAL, the most decimals that a value has; else 0
 */
public record FieldType(ValueType type, int precision, int scale) {
    static FieldType of(ValueType type) {
        return new FieldType(type, 0, 0);
    }
}
