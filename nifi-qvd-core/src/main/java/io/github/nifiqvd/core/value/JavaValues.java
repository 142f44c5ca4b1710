package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.Limits;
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
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes values by their class, whatever a schema says of them. */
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

    /** Chains of tests, here and below, because a switch over types slows a whole write by some percent. */
    @SuppressWarnings("IfChainToSwitch")
    long intern(@Nullable Object value, FieldWriter field) {
        if (value == null) {
            return FieldWriter.NULL;
        } else if (value instanceof Integer number) {
            return field.integer(number);
        } else if (value instanceof String text) {
            return field.text(text);
        } else if (value instanceof Long number) {
            return field.integer(number);
        } else if (value instanceof Double number) {
            return field.number(number);
        } else if (value instanceof BigDecimal number) {
            return field.decimal(number);
        } else if (value instanceof Date date && (date instanceof Time || WallClock.covers(date.getTime()))) {
            return internSqlDate(date, field);
        }
        return internLessCommon(value, field);
    }

    @SuppressWarnings("IfChainToSwitch")
    private long internLessCommon(Object value, FieldWriter field) {
        if (value instanceof LocalDateTime time) {
            return field.timestamp(
                    time.toLocalDate().toEpochDay(), time.toLocalTime().toNanoOfDay());
        } else if (value instanceof LocalDate date) {
            return field.date(date.toEpochDay());
        } else if (value instanceof Boolean truth) {
            return field.bool(truth);
        } else if (value instanceof Float number) {
            return field.singlePrecision(number);
        } else if (value instanceof LocalTime time) {
            return field.time(time.toNanoOfDay());
        } else if (value instanceof byte[] bytes) {
            return field.binary(bytes, 0, bytes.length);
        }
        try {
            return intern(standardize(value, field), field);
        } catch (SQLException | DateTimeException e) {
            throw field.refusal("could not be read from its source: " + e.getMessage());
        }
    }

    /** The value as one of the classes that {@link #intern} knows. */
    private static Object standardize(Object value, FieldWriter field) throws SQLException {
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
            case ByteBuffer buffer -> {
                byte[] bytes = new byte[buffer.remaining()];
                buffer.duplicate().get(bytes);
                yield bytes;
            }
            case Blob blob -> blob.length() == 0 ? new byte[0] : blob.getBytes(1, size(blob.length(), field));
            case Clob clob -> clob.length() == 0 ? "" : clob.getSubString(1, size(clob.length(), field));
            case SQLXML xml -> xml.getString();
            default -> standardizeForeign(value, field);
        };
    }

    private static Object standardizeForeign(Object value, FieldWriter field) throws SQLException {
        String conversion = DRIVERS_TIMES.get(value.getClass().getName());
        if (conversion == null) {
            return describe(value, field);
        }
        try {
            return standardize(value.getClass().getMethod(conversion).invoke(value), field);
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

    private long internSqlDate(Date date, FieldWriter field) {
        clock.toMoment(date.getTime(), date instanceof Timestamp time ? time.getNanos() % 1_000_000 : 0, moment);
        if (date instanceof java.sql.Date) {
            return field.date(moment.epochDay());
        }
        return date instanceof Time
                ? field.time(moment.nanoOfDay())
                : field.timestamp(moment.epochDay(), moment.nanoOfDay());
    }
}
