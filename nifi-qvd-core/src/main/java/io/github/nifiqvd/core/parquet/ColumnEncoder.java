package io.github.nifiqvd.core.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.value.FieldDecoder;
import io.github.nifiqvd.core.value.Moment;
import io.github.nifiqvd.core.value.ReadOptions;
import io.github.nifiqvd.core.value.ValueType;
import java.math.BigInteger;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** One field as a Parquet column: its type there, and each symbol as a plain value. For one thread. */
final class ColumnEncoder {
    /** Most readers take a wider decimal as a double, so it goes as text. */
    private static final int DECIMAL_DIGITS = 38;

    private static final int DECIMAL_BYTES = 16;
    private static final int NANOS_PER_MICRO = 1000;
    /** A time's text has digits below the microsecond only if it is longer than this. */
    private static final int MICROSECOND_TIME = "00:00:00.000000".length();

    private static final int MICROSECOND_TIMESTAMP = "2000-01-01 00:00:00.000000".length();
    /** 64 bits of nanoseconds reach this many days from 1970. */
    private static final long NANOSECOND_DAYS = Long.MAX_VALUE / Moment.NANOS_PER_DAY - 1;

    private final FieldDecoder decoder;
    private final ValueType type;
    private final int nanosPerUnit;
    private final SchemaElement element;

    ColumnEncoder(String name, Column column, ReadOptions options) {
        decoder = options.decoder(column);
        ValueType typed = decoder.type();
        int shortText = typed == ValueType.TIME ? MICROSECOND_TIME : MICROSECOND_TIMESTAMP;
        boolean nanos = (typed == ValueType.TIME || typed == ValueType.TIMESTAMP)
                && decoder.longestDual() > shortText
                && !column.symbols()
                        .allMatch(symbol -> symbol.textLength() <= shortText
                                || decoder.moment(symbol).nanoOfDay() % NANOS_PER_MICRO == 0);
        boolean fits = decoder.fieldType().precision() <= DECIMAL_DIGITS
                && (!nanos
                        || column.symbols()
                                .allMatch(symbol -> isNull(symbol)
                                        || Math.abs(decoder.moment(symbol).epochDay()) < NANOSECOND_DAYS));
        type = fits ? typed : ValueType.STRING;
        nanosPerUnit = nanos ? 1 : NANOS_PER_MICRO;
        element = describe(new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL));
    }

    SchemaElement element() {
        return element;
    }

    boolean isNull(Symbol symbol) {
        return decoder.isNull(symbol);
    }

    void write(Symbol symbol, Buffer out) {
        switch (type) {
            case INT -> out.put(decoder.longValue(symbol), Integer.BYTES);
            case LONG -> out.put(decoder.longValue(symbol), Long.BYTES);
            case DOUBLE -> out.put(Double.doubleToLongBits(decoder.doubleValue(symbol)), Long.BYTES);
            case DATE -> out.put(decoder.moment(symbol).epochDay(), Integer.BYTES);
            case TIME -> out.put(decoder.moment(symbol).nanoOfDay() / nanosPerUnit, Long.BYTES);
            case TIMESTAMP -> out.put(units(decoder.moment(symbol)), Long.BYTES);
            case DECIMAL -> {
                BigInteger digits =
                        decoder.decimal(symbol).setScale(element.scale).unscaledValue();
                out.put(Long.reverseBytes(digits.shiftRight(Long.SIZE).longValue()), Long.BYTES);
                out.put(Long.reverseBytes(digits.longValue()), Long.BYTES);
            }
            case STRING -> {
                if (decoder.textIsStored(symbol)) {
                    writeText(symbol.bytes(), symbol.textStart(), symbol.textLength(), out);
                } else {
                    byte[] text = decoder.text(symbol).getBytes(UTF_8);
                    writeText(text, 0, text.length, out);
                }
            }
        }
    }

    private long units(Moment moment) {
        return nanosPerUnit == 1
                ? moment.epochDay() * Moment.NANOS_PER_DAY + moment.nanoOfDay()
                : moment.epochDay() * (Moment.NANOS_PER_DAY / NANOS_PER_MICRO) + moment.nanoOfDay() / NANOS_PER_MICRO;
    }

    private static void writeText(byte[] bytes, int start, int length, Buffer out) {
        out.put(length, Integer.BYTES);
        out.write(bytes, start, length);
    }

    /** The older converted types are set too, except for times, which they would declare to be in UTC. */
    private SchemaElement describe(SchemaElement named) {
        TimeUnit unit = nanosPerUnit == 1 ? TimeUnit.NANOS(new NanoSeconds()) : TimeUnit.MICROS(new MicroSeconds());
        int scale = decoder.fieldType().scale();
        int precision = Math.max(decoder.fieldType().precision(), scale);
        return switch (type) {
            case INT -> named.setType(Type.INT32);
            case LONG -> named.setType(Type.INT64);
            case DOUBLE -> named.setType(Type.DOUBLE);
            case STRING ->
                named.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalType.STRING(new StringType()));
            case DATE ->
                named.setType(Type.INT32)
                        .setConverted_type(ConvertedType.DATE)
                        .setLogicalType(LogicalType.DATE(new DateType()));
            case TIME -> named.setType(Type.INT64).setLogicalType(LogicalType.TIME(new TimeType(false, unit)));
            case TIMESTAMP ->
                named.setType(Type.INT64).setLogicalType(LogicalType.TIMESTAMP(new TimestampType(false, unit)));
            case DECIMAL ->
                named.setType(Type.FIXED_LEN_BYTE_ARRAY)
                        .setType_length(DECIMAL_BYTES)
                        .setConverted_type(ConvertedType.DECIMAL)
                        .setScale(scale)
                        .setPrecision(precision)
                        .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)));
        };
    }
}
