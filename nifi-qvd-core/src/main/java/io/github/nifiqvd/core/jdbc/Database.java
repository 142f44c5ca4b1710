package io.github.nifiqvd.core.jdbc;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One reading transaction on a borrowed connection, which it leaves as it found it. Trouble that may pass is an
 * {@link UncheckedIOException}; a statement that the database refuses is a {@link QvdException}.
 */
public final class Database implements AutoCloseable {
    private static final int PING_SECONDS = 5;

    /**
     * How to read.
     *
     * @param isolation a JDBC isolation level, or null to keep the connection's
     * @param timeout for each statement; zero for none
     * @param zone the zone in which the source writes its times, if the user named one
     */
    public record Options(
            @Nullable Integer isolation,
            Duration timeout,
            @Nullable ZoneId zone,
            Workers workers) {}

    interface Reader<T> {
        T read(ResultSet rows) throws SQLException;
    }

    private final Connection connection;
    private final Options options;
    private final Dialect dialect;
    private final String quote;
    private final int fetchSize;
    private final boolean formerAutoCommit;
    private @Nullable Integer formerIsolation;

    public Database(Connection connection, Options options) {
        this.connection = connection;
        this.options = options;
        try {
            DatabaseMetaData metaData = connection.getMetaData();
            dialect = Dialect.of(metaData);
            quote = metaData.getIdentifierQuoteString().strip();
            // MySQL's driver streams only at this fetch size, which MariaDB's refuses.
            fetchSize = metaData.getDriverName().startsWith("MySQL") ? Integer.MIN_VALUE : ResultReader.FIRST_FETCH;
            formerAutoCommit = connection.getAutoCommit();
            if (options.isolation() != null) {
                formerIsolation = connection.getTransactionIsolation();
                connection.setTransactionIsolation(options.isolation());
            }
            // PostgreSQL's driver holds the whole result in memory unless it is read in a transaction.
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw translate("starting a transaction", e);
        }
    }

    /** The whole result of a query. */
    public Table read(String sql, Scratch scratch) {
        return read(Relation.withoutTerminator(sql), List.of(), "Query", scratch);
    }

    /** The names of the columns, without reading any row. */
    public List<String> columnsOf(Relation relation) {
        return describe(relation.selectNoRows()).stream().map(SqlColumn::name).toList();
    }

    Table read(String sql, List<?> parameters, String tableName, Scratch scratch) {
        return query(
                sql,
                parameters,
                rows -> new ResultReader(rows, dialect, valueZone(), scratch).read(tableName, options.workers()));
    }

    List<SqlColumn> describe(String sql) {
        return query(sql, List.of(), rows -> SqlColumn.of(rows.getMetaData(), dialect));
    }

    <T> T queryRow(String sql, List<?> parameters, Reader<T> reader) {
        return query(sql, parameters, rows -> {
            if (!rows.next()) {
                throw new SQLException("The result has no row");
            }
            return reader.read(rows);
        });
    }

    Dialect dialect() {
        return dialect;
    }

    @Nullable
    ZoneId configuredZone() {
        return options.zone();
    }

    /** A QVD has no zones, so timestamps that have one are stored as this zone's wall clock. */
    ZoneId valueZone() {
        return Objects.requireNonNullElse(options.zone(), ZoneOffset.UTC);
    }

    String quote(String name) {
        return quote.isEmpty() ? name : quote + name.replace(quote, quote + quote) + quote;
    }

    @Override
    public void close() {
        try {
            connection.rollback();
            connection.setAutoCommit(formerAutoCommit);
            if (formerIsolation != null) {
                connection.setTransactionIsolation(formerIsolation);
            }
        } catch (SQLException e) {
            throw translate("ending the transaction", e);
        }
    }

    private <T> T query(String sql, List<?> parameters, Reader<T> reader) {
        try (PreparedStatement statement = connection.prepareStatement(
                dialect.uncached(sql), ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY)) {
            statement.setFetchSize(fetchSize);
            if (options.timeout().isPositive()) {
                statement.setQueryTimeout(Math.clamp(options.timeout().toSeconds(), 1, Integer.MAX_VALUE));
            }
            for (int i = 0; i < parameters.size(); i++) {
                statement.setObject(i + 1, parameters.get(i));
            }
            try (ResultSet rows = statement.executeQuery()) {
                return reader.read(rows);
            }
        } catch (SQLException e) {
            String activity = "running [" + sql.replace('\n', ' ') + "]";
            throw isConnected() ? translate(activity, e) : unavailable(activity, e);
        }
    }

    /** Some drivers give a connection that was lost in the middle of a result no SQL state of its own. */
    private boolean isConnected() {
        try {
            return connection.isValid(PING_SECONDS);
        } catch (SQLFeatureNotSupportedException _) {
            return true;
        } catch (SQLException _) {
            return false;
        }
    }

    /** SQL states: 08 is the connection, 40 a deadlock, 53 resources, 57 a shutdown or a timeout. */
    public static RuntimeException translate(String activity, SQLException e) {
        String state = Objects.requireNonNullElse(e.getSQLState(), "");
        if (e instanceof SQLTransientException
                || e instanceof SQLRecoverableException
                || state.matches("(08|40|53|57).*")) {
            return unavailable(activity, e);
        }
        return new QvdException("The database reported an error while " + activity + ": " + e.getMessage(), e);
    }

    private static UncheckedIOException unavailable(String activity, SQLException e) {
        String message = "The database was not available while " + activity + ": " + e.getMessage();
        return new UncheckedIOException(message, new IOException(message, e));
    }
}
