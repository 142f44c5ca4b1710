package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.storage.LittleEndian;
import io.github.nifiqvd.core.value.FieldWriter;
import io.github.nifiqvd.core.value.Moment;
import io.github.nifiqvd.core.value.UnitCounts;
import io.github.nifiqvd.core.value.ValueType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Period;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a Parquet column's values mean, by its logical type or the older converted one. Instants are taken as the wall
 * clock of UTC, so that the result is the same on every machine.
 *
 * @param type sets the format of a field that has no values
 * @param counting null unless the values are signed whole numbers of some unit
 */
record ColumnDecoder(
        ValueType type, Conversion conversion, @Nullable Counting counting) {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MILLI = 1_000_000;
    private static final long MICRO = 1000;

    @FunctionalInterface
    interface Conversion {
        /** The id of the value's symbol. */
        long intern(PlainValues value, FieldWriter field);
    }

    ColumnDecoder(ValueType type, Conversion conversion) {
        this(type, conversion, null);
    }

    /** Gives the ids of the next values. False, with the values where they were, if they must be taken one by one. */
    boolean internAll(PlainValues values, long[] ids, int count, FieldWriter field) throws IOException {
        return counting != null && counting.intern(values, ids, count, field);
    }

    static ColumnDecoder of(SchemaElement element) {
        LogicalType logical = Objects.requireNonNullElseGet(element.logicalType, LogicalType::new);
        String converted = element.converted_type == null ? "" : element.converted_type.name();
        if (logical.isSetDECIMAL() || converted.equals("DECIMAL")) {
            return decimal(element, logical.isSetDECIMAL() ? logical.getDECIMAL().scale : element.scale);
        }
        return switch (element.type) {
            case BOOLEAN ->
                new ColumnDecoder(ValueType.STRING, (value, field) -> field.bool(value.bytes()[value.start()] != 0));
            case FLOAT ->
                new ColumnDecoder(
                        ValueType.DOUBLE,
                        (value, field) -> field.singlePrecision(Float.intBitsToFloat(value.intValue())));
            case DOUBLE ->
                new ColumnDecoder(
                        ValueType.DOUBLE, (value, field) -> field.number(Double.longBitsToDouble(value.longValue())));
            case INT96 ->
                new ColumnDecoder(
                        ValueType.TIMESTAMP,
                        (value, field) -> field.timestamp(
                                LittleEndian.getInt(value.bytes(), value.start() + Long.BYTES) - JULIAN_DAY_OF_1970,
                                value.longValue()));
            case INT32, INT64 -> whole(element, logical, converted);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> bytes(logical, converted);
        };
    }

    private static ColumnDecoder whole(SchemaElement element, LogicalType logical, String converted) {
        long convertedUnit = converted.endsWith("MILLIS") ? MILLI : MICRO;
        if (logical.isSetDATE() || converted.equals("DATE")) {
            return new ColumnDecoder(
                    ValueType.DATE, (value, field) -> field.date(value.longValue()), new Counting(UnitCounts.DAYS));
        }
        if (logical.isSetTIME() || converted.startsWith("TIME_")) {
            long unit = logical.isSetTIME() ? nanos(logical.getTIME().unit) : convertedUnit;
            return new ColumnDecoder(ValueType.TIME, (value, field) -> field.time(value.longValue() * unit));
        }
        if (logical.isSetTIMESTAMP() || converted.startsWith("TIMESTAMP_")) {
            long unit = logical.isSetTIMESTAMP() ? nanos(logical.getTIMESTAMP().unit) : convertedUnit;
            long perDay = Moment.NANOS_PER_DAY / unit;
            return new ColumnDecoder(
                    ValueType.TIMESTAMP,
                    (value, field) -> {
                        long day = Math.floorDiv(value.longValue(), perDay);
                        return field.timestamp(day, (value.longValue() - day * perDay) * unit);
                    },
                    Counting.ofTimestamps(unit));
        }
        if (!(logical.isSetINTEGER() ? !logical.getINTEGER().isSigned : converted.startsWith("UINT_"))) {
            return new ColumnDecoder(
                    ValueType.LONG,
                    (value, field) -> field.integer(value.longValue()),
                    new Counting(UnitCounts.INTEGERS));
        }
        return new ColumnDecoder(ValueType.LONG, (value, field) -> {
            long number = element.type == Type.INT32 ? Integer.toUnsignedLong(value.intValue()) : value.longValue();
            return number >= 0 ? field.integer(number) : field.decimal(new BigDecimal(Long.toUnsignedString(number)));
        });
    }

    private static ColumnDecoder decimal(SchemaElement element, int scale) {
        if (element.type == Type.INT32 || element.type == Type.INT64) {
            return new ColumnDecoder(
                    ValueType.DECIMAL,
                    (value, field) -> field.decimal(value.longValue(), scale),
                    scale < 0 ? null : new Counting(scale));
        }
        return new ColumnDecoder(ValueType.DECIMAL, (value, field) -> {
            BigInteger digits = new BigInteger(value.bytes(), value.start(), value.length());
            return digits.bitLength() < Long.SIZE
                    ? field.decimal(digits.longValue(), scale)
                    : field.decimal(new BigDecimal(digits, scale));
        });
    }

    private static ColumnDecoder bytes(LogicalType logical, String converted) {
        if (logical.isSetFLOAT16()) {
            return new ColumnDecoder(
                    ValueType.DOUBLE, (value, field) -> field.number(Float.float16ToFloat((short) value.intValue())));
        }
        Conversion conversion;
        if (logical.isSetSTRING()
                || logical.isSetENUM()
                || logical.isSetJSON()
                || Set.of("UTF8", "ENUM", "JSON").contains(converted)) {
            conversion = (value, field) -> field.text(value.bytes(), value.start(), value.length());
        } else if (logical.isSetUUID()) {
            conversion = (value, field) -> {
                ByteBuffer halves = ByteBuffer.wrap(value.bytes(), value.start(), value.length());
                return field.text(new UUID(halves.getLong(), halves.getLong()).toString());
            };
        } else if (converted.equals("INTERVAL")) {
            conversion = (value, field) ->
                    field.text(interval(ByteBuffer.wrap(value.bytes(), value.start(), value.length())));
        } else {
            conversion = (value, field) -> field.binary(value.bytes(), value.start(), value.length());
        }
        return new ColumnDecoder(ValueType.STRING, conversion);
    }

    /** Months have no length in days, so an interval becomes ISO text such as P1M2DT3S. */
    private static String interval(ByteBuffer parts) {
        parts.order(ByteOrder.LITTLE_ENDIAN);
        Period period = Period.of(0, parts.getInt(), parts.getInt());
        return period
                + Duration.ofMillis(Integer.toUnsignedLong(parts.getInt()))
                        .toString()
                        .substring(1);
    }

    private static long nanos(TimeUnit unit) {
        return unit.isSetMILLIS() ? MILLI : unit.isSetMICROS() ? MICRO : 1;
    }
}
