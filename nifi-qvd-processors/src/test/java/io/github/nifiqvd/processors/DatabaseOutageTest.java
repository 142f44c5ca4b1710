package io.github.nifiqvd.processors;

import static io.github.nifiqvd.processors.LoadFlow.error;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The server ends our session in the middle of a result. Half a result must never pass for the whole. */
@ParameterizedClass
@MethodSource(SourceDatabase.ALL)
class DatabaseOutageTest {
    /** More than a network connection holds in its buffers. */
    private static final String LONG_RESULT = "SELECT a.id, REPEAT('x', 500) AS pad FROM invoices a, invoices b";

    private static final int ROWS = 300;
    private static final int ROWS_BEFORE_THE_END = 1000;

    @Parameter
    SourceDatabase database;

    @TempDir
    Path folder;

    private LoadFlow flow;
    private byte[] before;

    @BeforeEach
    void load() throws Exception {
        database.create("invoices", "id INTEGER, modified $timestamp");
        database.execute("INSERT INTO invoices (id) VALUES "
                + String.join(
                        ", ",
                        IntStream.range(0, ROWS).mapToObj(id -> "(" + id + ")").toList()));
        flow = LoadFlow.of(database, folder.resolve("Invoices.qvd")).upserting();
        flow.run("success");
        before = Files.readAllBytes(flow.qvd);
    }

    @Test
    void aReadFailsAndEmitsNoRows() {
        flow.reading("Table Name", null, "Custom Query", LONG_RESULT, "Watermark Column", null);
        flow.connector = this::doomedConnection;
        MockFlowFile failed = LoadFlow.outcome(flow.source, "failure");
        assertThat(error(failed)).startsWith("No changes were read: The database was not available");
        assertThat(failed.getSize()).isZero();
    }

    @Test
    void aMergeThatLosesItsLiveKeysIsRetried() {
        database.execute("DELETE FROM invoices WHERE id = 7");
        MockFlowFile changes =
                flow.withLiveKeys().merging("Live Keys Query", LONG_RESULT).read();
        flow.connector = this::doomedConnection;
        MockFlowFile waiting = flow.merge(changes, "retry");
        assertThat(error(waiting)).startsWith("Invoices.qvd was not changed: The database was not available");
        assertThat(flow.qvd).hasBinaryContent(before);

        flow.connector = database::connect;
        flow.merge(waiting, "success").assertAttributeEquals("qvd.merge.deleted", "1");
    }

    @Test
    void aMergeThatGetsNoConnectionIsRetriedButAWrongQueryIsNot() {
        MockFlowFile changes = flow.withLiveKeys()
                .merging("Live Keys Query", "SELECT absent FROM invoices")
                .read();
        assertThat(error(flow.merge(changes, "failure"))).containsIgnoringCase("absent");
        flow.connector = () -> {
            throw new SQLException("Connection refused", "08001");
        };
        assertThat(error(flow.merge(changes, "retry"))).contains("Connection refused");
    }

    private Connection doomedConnection() throws SQLException {
        Connection connection = database.connect();
        String sessionQuery = switch (database) {
            case HSQLDB -> "VALUES (SESSION_ID())";
            case POSTGRESQL -> "SELECT pg_backend_pid()";
            case MARIADB -> "SELECT CONNECTION_ID()";
        };
        long session;
        try (PreparedStatement statement = connection.prepareStatement(sessionQuery);
                ResultSet row = statement.executeQuery()) {
            row.next();
            session = row.getLong(1);
        }
        AtomicInteger rows = new AtomicInteger();
        return (Connection) watched(connection, Connection.class, () -> {
            if (rows.incrementAndGet() == ROWS_BEFORE_THE_END) {
                switch (database) {
                    case HSQLDB -> connection.close();
                    case POSTGRESQL -> database.execute("SELECT pg_terminate_backend(" + session + ", 10000)");
                    case MARIADB -> database.execute("KILL " + session);
                }
            }
        });
    }

    private interface RowListener {
        void beforeRow() throws SQLException;
    }

    private static Object watched(Object real, Class<?> type, RowListener listener) {
        return Proxy.newProxyInstance(
                DatabaseOutageTest.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().equals("unwrap")) {
                        return proxy;
                    }
                    if (method.getName().equals("next")) {
                        listener.beforeRow();
                    }
                    try {
                        Object result = method.invoke(real, arguments);
                        return List.of(PreparedStatement.class, ResultSet.class).contains(method.getReturnType())
                                ? watched(result, method.getReturnType(), listener)
                                : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
