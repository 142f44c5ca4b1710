package io.github.nifiqvd.core.jdbc;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.jdbc.SqlColumn.Kind;
import io.github.nifiqvd.core.value.FieldList;
import io.github.nifiqvd.core.watermark.Position;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** Turns a watermark column's values into positions, and positions into parameters of the column's own type. */
record WatermarkColumn(String name, Kind kind, Position.Type type) {
    /** Earlier times are placeholders for "never", and less the buffer they may lie outside the database's range. */
    private static final LocalDateTime EARLIEST = LocalDate.of(1900, 1, 2).atStartOfDay();

    static WatermarkColumn find(String name, List<SqlColumn> columns) {
        List<String> names = columns.stream().map(SqlColumn::name).toList();
        int index = FieldList.position(name, names);
        if (index < 0) {
            index = FieldList.position(name.replaceAll("^[\"`\\[]|[\"`\\]]$", ""), names);
        }
        if (index < 0) {
            throw new QvdException("The Watermark Column '" + name + "' is not among the columns " + names + ".");
        }
        SqlColumn column = columns.get(index);
        Position.Type type = switch (column.kind()) {
            case DATE, TIMESTAMP, SESSION_TIMESTAMP, ZONED_TIMESTAMP -> Position.Type.TIME;
            case LONG, DECIMAL, DECIMAL_OR_NAN -> Position.Type.NUMBER;
            case TEXT, UTF8 -> Position.Type.TEXT;
            default ->
                throw new QvdException("The Watermark Column '" + column.name() + "' is of type "
                        + column.typeName() + ". Choose a timestamp, date, whole number or text, or cast it"
                        + " to one in a Custom Query.");
        };
        return new WatermarkColumn(column.name(), column.kind(), type);
    }

    Optional<Position> read(ResultSet row, Dialect dialect, ZoneOffset offset) throws SQLException {
        return switch (type) {
            case TEXT -> Optional.ofNullable(row.getString(1)).map(Position.Text::new);
            case NUMBER ->
                Optional.ofNullable(row.getBigDecimal(1))
                        .map(number -> new Position.Whole(
                                number.setScale(0, RoundingMode.FLOOR).toBigInteger()));
            case TIME ->
                readTime(row, dialect, offset).filter(EARLIEST::isBefore).map(Position.Time::new);
        };
    }

    Object parameter(Position position, ZoneOffset offset) {
        return switch (position) {
            case Position.Text text -> text.value();
            // A decimal parameter would keep PostgreSQL from using the index of an integer column.
            case Position.Whole whole
            when whole.value().bitLength() < Long.SIZE -> whole.value().longValue();
            case Position.Whole whole -> new BigDecimal(whole.value());
            case Position.Time time when kind == Kind.DATE -> time.value().toLocalDate();
            case Position.Time time
            when kind == Kind.ZONED_TIMESTAMP -> time.value().atOffset(offset);
            case Position.Time time -> time.value();
        };
    }

    private Optional<LocalDateTime> readTime(ResultSet row, Dialect dialect, ZoneOffset offset) throws SQLException {
        return switch (kind) {
            case DATE -> Optional.ofNullable(dialect.date(row, 1)).map(LocalDate::atStartOfDay);
            case ZONED_TIMESTAMP ->
                Optional.ofNullable(row.getObject(1, OffsetDateTime.class))
                        .filter(time -> time.getYear() > 0)
                        .map(time -> time.withOffsetSameInstant(offset).toLocalDateTime());
            default -> Optional.ofNullable(dialect.timestamp(row, 1));
        };
    }
}
