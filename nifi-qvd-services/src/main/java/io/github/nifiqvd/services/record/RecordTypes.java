package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.value.Digits;
import io.github.nifiqvd.core.value.FieldType;
import io.github.nifiqvd.core.value.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Base64;
import java.util.Locale;
import java.util.UUID;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.DecimalDataType;
import org.apache.nifi.serialization.record.type.EnumDataType;
import org.apache.nifi.serialization.record.util.DataTypeUtils;
import org.jspecify.annotations.Nullable;

/** NiFi's types beside ours, and conversions that give null where NiFi's own would round, wrap or cut a value. */
final class RecordTypes {
    private RecordTypes() {}

    static DataType of(FieldType type) {
        return type.type() == ValueType.DECIMAL
                ? RecordFieldType.DECIMAL.getDecimalDataType(type.precision(), type.scale())
                : RecordFieldType.valueOf(type.type().name()).getDataType();
    }

    /** STRING for all that is neither number nor time. */
    static ValueType valueType(DataType type) {
        return switch (type.getFieldType()) {
            case BYTE, SHORT, INT -> ValueType.INT;
            case LONG, BIGINT -> ValueType.LONG;
            case FLOAT, DOUBLE -> ValueType.DOUBLE;
            case DECIMAL -> ValueType.DECIMAL;
            case DATE -> ValueType.DATE;
            case TIME -> ValueType.TIME;
            case TIMESTAMP -> ValueType.TIMESTAMP;
            default -> ValueType.STRING;
        };
    }

    static boolean isBytes(DataType type) {
        return type instanceof ArrayDataType array
                && array.getElementType() != null
                && array.getElementType().getFieldType() == RecordFieldType.BYTE;
    }

    static @Nullable Object fromNumber(@Nullable BigDecimal number, DataType type) {
        if (number == null) {
            return null;
        }
        try {
            return switch (type.getFieldType()) {
                case BYTE -> number.byteValueExact();
                case SHORT -> number.shortValueExact();
                case INT -> number.intValueExact();
                case LONG -> number.longValueExact();
                case BIGINT -> number.toBigIntegerExact();
                case FLOAT -> toFloat(number);
                case DOUBLE -> Digits.fit(number, number.doubleValue()) ? (Object) number.doubleValue() : null;
                default -> type instanceof DecimalDataType decimal ? toDecimal(number, decimal) : number;
            };
        } catch (ArithmeticException _) {
            return null;
        }
    }

    private static @Nullable Float toFloat(BigDecimal number) {
        Float nearest = number.floatValue();
        return !nearest.isInfinite() && new BigDecimal(nearest.toString()).compareTo(number) == 0 ? nearest : null;
    }

    private static @Nullable BigDecimal toDecimal(BigDecimal number, DecimalDataType type) {
        BigDecimal scaled = number.setScale(type.getScale(), RoundingMode.UNNECESSARY);
        return scaled.precision() <= type.getPrecision() ? scaled : null;
    }

    /** For the types that are not dates or times. */
    static @Nullable Object fromText(String text, DataType type) {
        try {
            return switch (type.getFieldType()) {
                case STRING -> text;
                case BOOLEAN -> toBoolean(text);
                case CHAR -> text.length() == 1 ? (Object) text.charAt(0) : null;
                case ENUM -> ((EnumDataType) type).getEnums().contains(text) ? text : null;
                case UUID -> UUID.fromString(text).toString().equalsIgnoreCase(text) ? UUID.fromString(text) : null;
                case ARRAY -> isBytes(type) ? toBytes(text) : null;
                case FLOAT, DOUBLE ->
                    text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity")
                            ? DataTypeUtils.convertType(Double.valueOf(text), type, "")
                            : fromNumber(Digits.parse(text), type);
                default -> valueType(type) == ValueType.STRING ? null : fromNumber(Digits.parse(text), type);
            };
        } catch (IllegalArgumentException _) {
            return null;
        }
    }

    /** Qlik's own true is -1. */
    private static @Nullable Boolean toBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1", "-1" -> Boolean.TRUE;
            case "false", "0" -> Boolean.FALSE;
            default -> null;
        };
    }

    /** Records hold bytes boxed. */
    private static Byte[] toBytes(String base64) {
        byte[] bytes = Base64.getDecoder().decode(base64);
        Byte[] boxed = new Byte[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            boxed[i] = bytes[i];
        }
        return boxed;
    }

    static String misfit(String value, DataType type) {
        String shown = value.length() > 80 ? value.substring(0, 80) + "..." : value;
        return "holds '" + shown + "', which the schema's type " + type
                + " cannot hold unchanged. Give the field a wider type in the schema, or string.";
    }
}
