package io.github.nifiqvd.core.jdbc;

import io.github.nifiqvd.core.jdbc.SqlColumn.Kind;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.value.NameRules;
import io.github.nifiqvd.core.value.TableWriter;
import io.github.nifiqvd.core.value.WriteOptions;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns a result into a table, in batches of as many rows as their size allows. While one thread waits for the
 * database's next batch, the others store the last one, column by column.
 */
final class ResultReader {
    /** Small, since nothing is known yet about the size of a row. */
    static final int FIRST_FETCH = 8;

    private static final int FETCH_BYTES = 4 << 20;
    private static final int CELL_OVERHEAD = 32;
    private static final int GROWTH = 8;
    private static final int MAX_FETCH = 10_000;
    private static final int ROWS_WORTH_A_THREAD = 200;

    /** Binary columns often hold files, which may follow any number of NULLs. */
    private static final int MAX_BINARY_FETCH = 250;

    private final ResultSet rows;
    private final TableWriter table;
    private final CellReader[] cells;
    private final int maxFetch;
    private @Nullable SQLException failure;

    /** Values by column, then by row. */
    private static final class Batch {
        final @Nullable Object[][] values;
        final int capacity;
        int count;

        Batch(int columns, int capacity) {
            this.values = new Object[columns][capacity];
            this.capacity = capacity;
        }
    }

    ResultReader(ResultSet rows, Dialect dialect, ZoneId zone, Scratch scratch) throws SQLException {
        this.rows = withoutProxy(rows);
        List<SqlColumn> columns = SqlColumn.of(rows.getMetaData(), dialect);
        columns.forEach(SqlColumn::requireSingleValues);
        table = new TableWriter(
                NameRules.KEEP.apply(columns.stream().map(SqlColumn::name).toList()),
                columns.stream().map(column -> column.kind().declared()).toList(),
                WriteOptions.DEFAULT,
                scratch);
        cells = new CellReader[columns.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new CellReader(this.rows, dialect, i + 1, columns.get(i).kind(), table, zone);
        }
        maxFetch = columns.stream().anyMatch(column -> column.kind() == Kind.BYTES) ? MAX_BINARY_FETCH : MAX_FETCH;
    }

    Table read(String tableName, Workers workers) throws SQLException {
        Batch batch = new Batch(cells.length, FIRST_FETCH);
        fill(batch);

        while (batch.count > 0) {
            Batch last = batch;
            Batch next = new Batch(cells.length, last.count < last.capacity ? 0 : nextFetch(last.count));
            (last.count < ROWS_WORTH_A_THREAD ? Workers.ONE : workers).forEach(1 + cells.length, part -> {
                if (part == 0) {
                    fillOrNoteFailure(next);
                } else {
                    cells[part - 1].store(last.values[part - 1], last.count);
                }
            });
            if (failure != null) {
                throw failure;
            }

            batch = next;
        }
        return table.finish(TableInfo.named(tableName), workers);
    }

    /** NiFi wraps what a pool returns in a proxy, which would cost reflection for every cell. */
    private static ResultSet withoutProxy(ResultSet rows) {
        try {
            return Objects.requireNonNullElse(rows.unwrap(ResultSet.class), rows);
        } catch (SQLException | UnsupportedOperationException _) {
            return rows;
        }
    }

    private int nextFetch(int fetched) throws SQLException {
        long rowBytes = 1;
        for (CellReader cell : cells) {
            rowBytes += CELL_OVERHEAD + cell.takeBytesRead() / fetched;
        }
        int fetch = Math.clamp(FETCH_BYTES / rowBytes, 1, Math.min(maxFetch, fetched * GROWTH));
        rows.setFetchSize(fetch);
        return fetch;
    }

    private void fillOrNoteFailure(Batch batch) {
        try {
            fill(batch);
        } catch (SQLException e) {
            failure = e;
        }
    }

    private void fill(Batch batch) throws SQLException {
        for (; batch.count < batch.capacity && rows.next(); batch.count++) {
            for (int i = 0; i < cells.length; i++) {
                batch.values[i][batch.count] = cells[i].fetch();
            }
        }
    }
}
