package io.github.nifiqvd.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nifiqvd.processors.QueryDatabaseDelta;
import io.github.nifiqvd.services.DeltaTagStateService;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.processors.standard.ExecuteSQLRecord;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** Full reads of the orders from PostgreSQL. */
final class DatabaseTrials {
    static final String URL_PROPERTY = "qvd.postgresql";

    private static final String TABLE = "orders_" + Shape.ORDER_ROWS;
    private static final String POOL = "Database Connection Pooling Service";

    private DatabaseTrials() {}

    static Trial queryDatabaseDelta() throws Exception {
        ProcessorRun query = new ProcessorRun(
                new QueryDatabaseDelta(),
                Map.of(
                        POOL,
                        "pool",
                        "Delta Tag State Service",
                        "tags",
                        "Table Name",
                        TABLE,
                        "QVD Path",
                        Inputs.output("none.qvd").toString()));
        Format.enable(query.runner(), "tags", new DeltaTagStateService(), Map.of());
        return read(query, Format.QVD);
    }

    /** Streaming, since it would otherwise need the whole table on the heap. */
    static Trial executeSqlRecord() throws Exception {
        ProcessorRun query = new ProcessorRun(
                new ExecuteSQLRecord(),
                Map.of(
                        POOL,
                        "pool",
                        "SQL Query",
                        "SELECT * FROM " + TABLE,
                        "esqlrecord-record-writer",
                        "writer",
                        "dbf-user-logical-types",
                        "true",
                        "esql-fetch-size",
                        "10000",
                        "esql-auto-commit",
                        "false"));
        Format.AVRO.writers(query.runner());
        return read(query, Format.AVRO);
    }

    private static Trial read(ProcessorRun query, Format format) throws Exception {
        Pool pool = Format.enable(query.runner(), "pool", new Pool(), Map.of());
        try (Connection connection = pool.getConnection()) {
            fill(connection);
        }
        Path output = Inputs.output("queried." + format.extension());
        return Trials.of(
                stopwatch -> query.run(null, output, stopwatch),
                () -> format.checksum(output).require(Checksum.of(Content.TABLE.rows(Shape.ORDERS))));
    }

    private static void fill(Connection connection) throws SQLException, IOException {
        try (ResultSet existing = connection.getMetaData().getTables(null, null, TABLE, null);
                Statement statement = connection.createStatement()) {
            if (existing.next()) {
                return;
            }
            statement.execute("CREATE TABLE " + TABLE + """
                     (id int, customer int, product int, quantity int, ordered date, modified timestamp, status text,
                      city text, amount numeric(12, 2), discount numeric(12, 2), reference text, note text)""");
            try (Writer rows = new OutputStreamWriter(
                    new PGCopyOutputStream(connection.unwrap(PGConnection.class), "COPY " + TABLE + " FROM STDIN"),
                    UTF_8)) {
                for (Iterator<@Nullable Object[]> rest =
                                Content.TABLE.rows(Shape.ORDERS).iterator();
                        rest.hasNext(); ) {
                    rows.write(Arrays.stream(rest.next())
                            .map(cell -> Objects.toString(cell, "\\N"))
                            .collect(Collectors.joining("\t", "", "\n")));
                }
            }
            statement.execute("VACUUM ANALYZE " + TABLE);
        }
    }

    private static final class Pool extends AbstractControllerService implements DBCPService {
        @Override
        public Connection getConnection() {
            try {
                return DriverManager.getConnection(
                        System.getProperty(URL_PROPERTY), "qvd", System.getProperty("qvd.database.password"));
            } catch (SQLException e) {
                throw new ProcessException(e);
            }
        }
    }
}
