package io.github.nifiqvd.core.jdbc;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.jdbc.SqlColumn.Kind;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.watermark.Position;
import io.github.nifiqvd.core.watermark.Source;
import io.github.nifiqvd.core.watermark.SourceTable;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A source in a database. Making one reads the clock and the columns, but no row. */
public final class DatabaseTable implements SourceTable {
    private final Database database;
    private final SourceQuery query;
    private final String tableName;
    private final Scratch scratch;
    private final @Nullable WatermarkColumn column;
    private final Source source;

    /** What is read gets the given table name. */
    public DatabaseTable(Database database, SourceQuery query, String tableName, Scratch scratch) {
        this.database = database;
        this.query = query;
        this.tableName = tableName;
        this.scratch = scratch;
        // First of all: with snapshot isolation, the first statement fixes which rows this transaction sees.
        DatabaseClock clock = DatabaseClock.read(database, query.rows());
        column = query.watermarkColumn() == null
                ? null
                : WatermarkColumn.find(
                        query.watermarkColumn(),
                        database.describe(query.tracked().selectNoRows("*")));
        if (column != null && query.tracking() == Tracking.RUN_TIME && column.type() != Position.Type.TIME) {
            throw new QvdException("The Watermark Column '" + column.name() + "' holds no times, so it cannot be"
                    + " compared with the clock. Set Last Check Type to Column Maximum.");
        }
        Source byClock = new Source(
                fingerprint(),
                column == null ? null : column.name(),
                column == null ? null : column.type(),
                OffsetDateTime.ofInstant(clock.instant(), zone(clock)));
        source = mayBeInAnyZone() ? byClock.inAnyZone() : byClock;
    }

    @Override
    public Tracking tracking() {
        return query.tracking();
    }

    @Override
    public Source source() {
        return source;
    }

    @Override
    public boolean hasTimesInUtc() {
        return column != null && column.kind() == Kind.ZONED_TIMESTAMP && database.configuredZone() == null;
    }

    @Override
    public @Nullable Position greatest(@Nullable Position from) {
        Position.Time now = source.time();
        if (column().type() == Position.Type.TIME) {
            // The clock is rounded down, and a column without fractions may have rounded up.
            Position greatest =
                    aggregate("MAX", from, new Position.Time(now.value().plusSeconds(1)));
            return greatest != null && greatest.isAfter(now) ? now : greatest;
        }
        Position greatest = aggregate("MAX", from, null);
        return greatest instanceof Position.Text text
                        && text.time().filter(now.value()::isBefore).isPresent()
                ? aggregate("MAX", from, text.at(now.value()))
                : greatest;
    }

    @Override
    public @Nullable Position least() {
        return aggregate("MIN", null, null);
    }

    @Override
    public Table readAll() {
        return database.read(query.rows().selectAll(), List.of(), tableName, scratch);
    }

    @Override
    public Table readFrom(Position from) {
        if (!isBound(from)) {
            return database.read(query.tracked().selectAll(), List.of(), tableName, scratch);
        }
        String condition = quoted() + " >= ? OR " + quoted() + " IS NULL"
                + (query.alwaysRead() == null ? "" : " OR (" + query.alwaysRead() + "\n)");
        return database.read(query.tracked().selectWhere(condition), List.of(parameter(from)), tableName, scratch);
    }

    /** To Oracle the empty text is NULL, which nothing is greater than. */
    private static boolean isBound(Position from) {
        return !from.equals(new Position.Text(""));
    }

    private @Nullable Position aggregate(String function, @Nullable Position from, @Nullable Position to) {
        List<String> conditions = new ArrayList<>();
        List<Object> parameters = new ArrayList<>();
        if (from != null && isBound(from)) {
            conditions.add(quoted() + " >= ?");
            parameters.add(parameter(from));
        }
        if (to != null) {
            conditions.add(quoted() + " <= ?");
            parameters.add(parameter(to));
        }
        String sql = query.tracked().select(function + "(" + quoted() + ")", conditions);
        return database.queryRow(sql, parameters, row -> column().read(row, database.dialect(), offset()))
                .orElse(null);
    }

    /** A change table is stamped as its rows are written, so none of them lies in the future. */
    private boolean mayBeInAnyZone() {
        return column != null
                && column.type() != Position.Type.NUMBER
                && column.kind() != Kind.ZONED_TIMESTAMP
                && column.kind() != Kind.SESSION_TIMESTAMP
                && database.configuredZone() == null
                && !query.tracking().usesChangeTable();
    }

    /** The zone of the watermark, which is that of the column's values as the QVD holds them. */
    private ZoneId zone(DatabaseClock clock) {
        Kind kind = column == null ? Kind.OTHER : column.kind();
        if (kind == Kind.SESSION_TIMESTAMP) {
            return clock.session();
        }
        if (kind == Kind.ZONED_TIMESTAMP || database.configuredZone() != null) {
            return database.valueZone();
        }
        return query.tracking() == Tracking.RUN_TIME ? clock.earlierOffset() : clock.server();
    }

    /** Covers the columns that the source really has, so that a new one is filled in by the very next run. */
    private String fingerprint() {
        List<String> parts = new ArrayList<>();
        for (Relation relation :
                query.changes() == null ? List.of(query.rows()) : List.of(query.rows(), query.changes())) {
            parts.add(relation.selectAll().replaceAll("\\s+", " "));
            if (column != null) {
                for (SqlColumn each : database.describe(relation.selectNoRows())) {
                    boolean zoned = each.kind() == Kind.ZONED_TIMESTAMP;
                    parts.add(zoned ? each.name() + "@" + database.valueZone().normalized() : each.name());
                }
            }
        }
        parts.add(column == null ? "" : column.name());
        return Source.fingerprintOf(parts);
    }

    private WatermarkColumn column() {
        return Objects.requireNonNull(column, "The source has no watermark column");
    }

    private String quoted() {
        return database.quote(column().name());
    }

    private Object parameter(Position position) {
        return column().parameter(position, offset());
    }

    private ZoneOffset offset() {
        return source.clock().getOffset();
    }
}
