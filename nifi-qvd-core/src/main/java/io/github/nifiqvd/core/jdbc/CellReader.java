package io.github.nifiqvd.core.jdbc;

import io.github.nifiqvd.core.jdbc.SqlColumn.Kind;
import io.github.nifiqvd.core.value.FieldWriter;
import io.github.nifiqvd.core.value.TableWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * Copies one column of a result into a field, in two steps that different threads may take. Times come as java.time
 * values, which the JVM's zone cannot shift.
 */
final class CellReader {
    private static final int LAST_YEAR = 9999;

    private final ResultSet rows;
    private final Dialect dialect;
    private final int index;
    private final Kind kind;
    private final TableWriter table;
    private final ZoneId zone;
    private long bytesRead;

    CellReader(ResultSet rows, Dialect dialect, int index, Kind kind, TableWriter table, ZoneId zone) {
        this.rows = rows;
        this.dialect = dialect;
        this.index = index;
        this.kind = kind;
        this.table = table;
        this.zone = zone;
    }

    /** The current row's value. */
    @Nullable
    Object fetch() throws SQLException {
        return switch (kind) {
            case LONG -> unlessNull(rows.getLong(index));
            case DECIMAL -> rows.getBigDecimal(index);
            case DECIMAL_OR_NAN -> rows.getObject(index);
            case FLOAT -> unlessNull(rows.getFloat(index));
            case DOUBLE -> unlessNull(rows.getDouble(index));
            case BOOLEAN -> unlessNull(rows.getBoolean(index));
            case DATE -> {
                LocalDate value = dialect.date(rows, index);
                yield value != null && fits(value.getYear()) ? value : text();
            }
            case TIME -> {
                LocalTime value = rows.getObject(index, LocalTime.class);
                // PostgreSQL's driver has no other way to say 24:00.
                yield LocalTime.MAX.equals(value) ? LocalTime.MIDNIGHT : value;
            }
            case TIME_OR_DURATION -> timeOrDuration(text());
            case TIMESTAMP, SESSION_TIMESTAMP -> {
                LocalDateTime value = dialect.timestamp(rows, index);
                yield value != null && fits(value.getYear()) ? value : text();
            }
            case ZONED_TIMESTAMP -> zoned(rows.getObject(index, OffsetDateTime.class));
            case TEXT, OTHER -> text();
            case UTF8, BYTES -> bytes();
        };
    }

    /** Adds values that {@link #fetch} gave. */
    void store(@Nullable Object[] values, int count) {
        if (kind != Kind.UTF8) {
            table.addAll(index - 1, values, count);
            return;
        }
        FieldWriter field = table.field(index - 1);
        for (int i = 0; i < count; i++) {
            field.append(values[i] instanceof byte[] text ? field.text(text, 0, text.length) : FieldWriter.NULL);
        }
    }

    /** The size of the texts and binaries since the last call. */
    long takeBytesRead() {
        long bytes = bytesRead;
        bytesRead = 0;
        return bytes;
    }

    private @Nullable Object unlessNull(Object value) throws SQLException {
        return rows.wasNull() ? null : value;
    }

    /** Qlik has no number for other years, "infinity" or 0000-00-00, so they keep the database's own text. */
    private static boolean fits(int year) {
        return year >= 1 && year <= LAST_YEAR;
    }

    private @Nullable Object zoned(@Nullable OffsetDateTime value) throws SQLException {
        if (value == null) {
            return null;
        }
        // The driver's offset may have moved the first or last day of the range into another year.
        return fits(value.getYear() - 1) || fits(value.getYear() + 1)
                ? LocalDateTime.ofInstant(value.toInstant(), zone)
                : text();
    }

    private static @Nullable Object timeOrDuration(@Nullable String value) {
        try {
            return value == null ? null : LocalTime.parse(value);
        } catch (DateTimeParseException _) {
            return value;
        }
    }

    private @Nullable String text() throws SQLException {
        String value = rows.getString(index);
        bytesRead += value == null ? 0 : value.length();
        return value;
    }

    private byte @Nullable [] bytes() throws SQLException {
        byte[] value = rows.getBytes(index);
        bytesRead += value == null ? 0 : value.length;
        return value;
    }
}
