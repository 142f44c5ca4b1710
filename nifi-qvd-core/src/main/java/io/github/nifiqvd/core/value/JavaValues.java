package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.table.ColumnBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes values by their class, whatever a schema says of them. It takes two steps, of which only the first can refuse
 * a value, so that a row is written whole or not at all.
 */
@SuppressWarnings("JavaUtilDate")
final class JavaValues {
    /** Classes that drivers give for times, and the method of each that makes a standard one. */
    private static final Map<String, String> DRIVERS_TIMES = Map.of(
            "oracle.sql.TIMESTAMP",
            "toLocalDateTime",
            "oracle.sql.TIMESTAMPTZ",
            "toOffsetDateTime",
            "microsoft.sql.DateTimeOffset",
            "getOffsetDateTime");

    private final WallClock clock = new WallClock();
    private final Moment moment = new Moment();

    /** A text that is only a way to store something else, and so is never interpreted. */
    private record Verbatim(String text) {}

    /** The value as one of the classes that {@link #intern} knows. */
    @Nullable
    Object prepare(@Nullable Object value, FieldWriter field) {
        if (value instanceof String text) {
            return field.check(text);
        }
        if (value instanceof Date date && (date instanceof Time || WallClock.covers(date.getTime()))) {
            // The caller may change its own before the row is encoded.
            return date.clone();
        }
        boolean common = value == null
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Double
                || value instanceof BigDecimal
                || value instanceof Boolean
                || value instanceof Float
                || value instanceof LocalDate
                || value instanceof LocalTime
                || value instanceof LocalDateTime;
        try {
            return common ? value : prepareRare(Objects.requireNonNull(value), field);
        } catch (SQLException | DateTimeException e) {
            throw field.refusal("could not be read from its source: " + e.getMessage());
        }
    }

    private static Object prepareRare(Object value, FieldWriter field) throws SQLException {
        return switch (value) {
            case LocalDateTime time -> time;
            case Byte number -> number.intValue();
            case Short number -> number.intValue();
            case Year year -> year.getValue();
            case BigInteger number ->
                number.bitLength() < Long.SIZE ? (Object) number.longValue() : new BigDecimal(number);
            case java.sql.Date date -> date.toLocalDate();
            case Timestamp time -> time.toLocalDateTime();
            case Date time -> new Timestamp(time.getTime()).toLocalDateTime();
            case Instant time -> wallClock(time);
            case OffsetDateTime time -> wallClock(time.toInstant());
            case ZonedDateTime time -> wallClock(time.toInstant());
            case OffsetTime time ->
                wallClock(time.atDate(LocalDate.EPOCH).toInstant()).toLocalTime();
            case byte[] bytes -> new Verbatim(field.check(Base64.getEncoder().encodeToString(bytes)));
            case ByteBuffer buffer -> {
                byte[] bytes = new byte[buffer.remaining()];
                buffer.duplicate().get(bytes);
                yield prepareRare(bytes, field);
            }
            case Blob blob ->
                prepareRare(blob.length() == 0 ? new byte[0] : blob.getBytes(1, size(blob.length(), field)), field);
            case Clob clob -> field.check(clob.length() == 0 ? "" : clob.getSubString(1, size(clob.length(), field)));
            case SQLXML xml -> field.check(xml.getString());
            default -> prepareForeign(value, field);
        };
    }

    private static Object prepareForeign(Object value, FieldWriter field) throws SQLException {
        String conversion = DRIVERS_TIMES.get(value.getClass().getName());
        if (conversion == null) {
            return field.check(describe(value, field));
        }
        try {
            return prepareRare(value.getClass().getMethod(conversion).invoke(value), field);
        } catch (ReflectiveOperationException e) {
            throw new SQLException("cast the " + value.getClass().getName() + " to a plain timestamp in the query", e);
        }
    }

    /** Drivers have classes of their own for JSON, intervals, addresses and more, which print as the database does. */
    private static String describe(Object value, FieldWriter field) {
        if (value.getClass().isArray()
                || value instanceof Collection
                || value instanceof Map
                || value instanceof java.sql.Array
                || value instanceof Struct) {
            throw field.refusal("is an array or a map, which a QVD cannot hold. "
                    + "Make a row of each element with ForkRecord, or leave the field out.");
        }
        String text = value.toString();
        if (text == null || text.startsWith(value.getClass().getName() + "@")) {
            throw field.refusal("has the class " + value.getClass().getName()
                    + ", which has no text. Cast it to a standard type in the query.");
        }
        return text;
    }

    private static int size(long length, FieldWriter field) {
        if (length > Limits.TEXT_BYTES) {
            throw field.refusal(Texts.TOO_LONG);
        }
        return (int) length;
    }

    private static LocalDateTime wallClock(Instant time) {
        return LocalDateTime.ofInstant(time, ZoneId.systemDefault());
    }

    static int textLength(@Nullable Object prepared) {
        return prepared instanceof String text
                ? text.length()
                : prepared instanceof Verbatim(String text) ? text.length() : 0;
    }

    static void prefetch(@Nullable Object prepared, ColumnBuilder column) {
        if (prepared instanceof Integer number) {
            column.prefetch(number);
        } else if (prepared instanceof Number number) {
            column.prefetch(number.doubleValue());
        }
    }

    /** A chain of tests, because on Java 21 a switch over types costs more than writing the value. */
    int intern(@Nullable Object prepared, FieldWriter field) {
        if (prepared == null) {
            return FieldWriter.NULL;
        } else if (prepared instanceof String text) {
            return field.checkedText(text);
        } else if (prepared instanceof Integer number) {
            return field.integer(number);
        } else if (prepared instanceof Long number) {
            return field.integer(number);
        } else if (prepared instanceof Double number) {
            return field.number(number);
        } else if (prepared instanceof BigDecimal number) {
            return field.decimal(number);
        } else if (prepared instanceof Date date) {
            return internSqlDate(date, field);
        } else if (prepared instanceof Boolean truth) {
            return field.bool(truth);
        } else if (prepared instanceof Float number) {
            return field.singlePrecision(number);
        } else if (prepared instanceof LocalDate date) {
            return field.date(date);
        } else if (prepared instanceof LocalDateTime time) {
            return field.timestamp(time);
        } else if (prepared instanceof LocalTime time) {
            return field.time(time);
        }
        return field.plainText(((Verbatim) prepared).text());
    }

    private int internSqlDate(Date date, FieldWriter field) {
        clock.toMoment(date.getTime(), date instanceof Timestamp time ? time.getNanos() % 1_000_000 : 0, moment);
        if (date instanceof java.sql.Date) {
            return field.date(moment.epochDay());
        }
        return date instanceof Time
                ? field.time(moment.nanoOfDay())
                : field.timestamp(moment.epochDay(), moment.nanoOfDay());
    }
}
