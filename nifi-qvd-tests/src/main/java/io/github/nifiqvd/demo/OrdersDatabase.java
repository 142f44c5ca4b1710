package io.github.nifiqvd.demo;

import io.github.nifiqvd.server.NiFiServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.UUID;
import org.hsqldb.server.Server;

/** An HSQLDB in this JVM's memory that a NiFi can reach over loopback, with a table of orders to load. */
public final class OrdersDatabase implements AutoCloseable {
    private static final String USER = "shop";

    private final Server server = new Server();
    private final String password = UUID.randomUUID().toString();
    private final String url;
    private final Connection connection;
    private int lastId;
    private int changes;

    public OrdersDatabase(int orders) throws IOException, SQLException {
        int port = NiFiServer.freePort();
        server.setLogWriter(null);
        server.setErrWriter(null);
        server.setSilent(true);
        server.setNoSystemExit(true);
        server.setDaemon(true);
        server.setAddress("127.0.0.1");
        server.setPort(port);
        server.setDatabaseName(0, "shop");
        server.setDatabasePath(0, "mem:shop%d;user=%s;password=%s".formatted(port, USER, password));
        server.start();
        url = "jdbc:hsqldb:hsql://127.0.0.1:" + port + "/shop";
        connection = DriverManager.getConnection(url, USER, password);
        execute("""
                CREATE TABLE orders (id INT PRIMARY KEY, customer VARCHAR(40), product VARCHAR(4), status VARCHAR(10),
                  amount DECIMAL(12, 2), due DATE, modified TIMESTAMP)""");
        // From 1,000 orders on, one time falls into the hour that the test server's zone skips in spring.
        insert(orders, "TIMESTAMP '2025-03-30 02:30:00' + (n - 1000) MINUTE");
    }

    public Map<String, String> parameters() throws SQLException {
        return parameters(url, USER, password);
    }

    /** The values of a template's database parameters, for any database whose driver is on the class path. */
    public static Map<String, String> parameters(String url, String user, String password) throws SQLException {
        Class<?> driver = DriverManager.getDriver(url).getClass();
        URI jar = URI.create(
                driver.getProtectionDomain().getCodeSource().getLocation().toString());
        return Map.of(
                "Database URL", url,
                "Database Driver Class", driver.getName(),
                "Database Driver Location", Path.of(jar).toString(),
                "Database User", user,
                "Database Password", password);
    }

    public void addOrders(int count) throws SQLException {
        insert(count, nextTime());
    }

    public void updateOrders(String assignments, String condition) throws SQLException {
        execute("UPDATE orders SET %s, modified = %s WHERE %s".formatted(assignments, nextTime(), condition));
    }

    public void execute(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    public TextTable orders() throws SQLException {
        return query("SELECT * FROM orders");
    }

    public TextTable query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            return TextTable.of(result);
        }
    }

    @Override
    public void close() throws SQLException {
        execute("SHUTDOWN");
        connection.close();
        server.stop();
    }

    private void insert(int count, String modified) throws SQLException {
        execute("""
                INSERT INTO orders (id, customer, product, status, amount, due, modified)
                SELECT n, CASE MOD(n, 4) WHEN 0 THEN NULL WHEN 1 THEN 'Åkesson & Söner' WHEN 2 THEN 'Nails, "Ltd"'
                    ELSE 'Customer ' || MOD(n, 97) END,
                  LPAD(MOD(n, 1200) || '', 4, '0'), 'open', MOD(n * 37, 100000) / 100.00,
                  DATE '2025-01-01' + MOD(n, 120) DAY, %s
                FROM UNNEST(SEQUENCE_ARRAY(%d, %d, 1)) AS numbers(n)""".formatted(modified, lastId + 1, lastId + count));
        lastId += count;
    }

    /** Each change is an hour after the last, and all are in the past in any zone. */
    private String nextTime() {
        changes++;
        return "TIMESTAMP '2025-12-01 08:00:00.123456' + " + changes + " HOUR";
    }
}
