package io.github.nifiqvd.processors;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The databases that tests read. The two servers take part when the options of .ci/databases name them. */
enum SourceDatabase {
    HSQLDB("jdbc:hsqldb:mem:source;hsqldb.tx=mvcc", "+05:30", "TIMESTAMP", "VARBINARY(100)"),
    POSTGRESQL(System.getProperty("qvd.postgresql"), "+05:30", "TIMESTAMP", "BYTEA"),
    MARIADB(System.getProperty("qvd.mariadb"), "-03:00", "DATETIME(6)", "VARBINARY(100)");

    static final String ALL = "io.github.nifiqvd.processors.SourceDatabase#available";

    /** The server's zone, in which the tests' writers stamp their rows. */
    final ZoneOffset zone;

    final String timestamp;
    final String binary;
    private final String url;

    SourceDatabase(String url, String zone, String timestamp, String binary) {
        this.url = url;
        this.zone = ZoneOffset.of(zone);
        this.timestamp = timestamp;
        this.binary = binary;
    }

    static Stream<SourceDatabase> available() {
        return Stream.of(values()).filter(SourceDatabase::isAvailable);
    }

    boolean isAvailable() {
        return url != null;
    }

    /** As a pool would give it. An embedded database has no zone but its sessions'. */
    Connection connect() throws SQLException {
        Connection connection =
                DriverManager.getConnection(url, "qvd", System.getProperty("qvd.database.password", ""));
        return this == HSQLDB ? inZone(connection, zone) : connection;
    }

    Connection connect(ZoneOffset sessionZone) throws SQLException {
        return inZone(connect(), sessionZone);
    }

    /** {@code $timestamp} and {@code $binary} stand for this database's types. */
    void create(String table, String columns) {
        execute(
                "DROP TABLE IF EXISTS " + table,
                "CREATE TABLE " + table + " ("
                        + columns.replace("$timestamp", timestamp).replace("$binary", binary) + ")");
    }

    void execute(String... statements) {
        try (Connection connection = connect(zone)) {
            execute(connection, statements);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    static void execute(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Each row as its texts, parted by bars. */
    List<String> rows(String query) {
        try (Connection connection = connect(zone);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    String bytes(String hex) {
        return this == POSTGRESQL ? "'\\x" + hex + "'" : "X'" + hex + "'";
    }

    /** SQL for the writer's wall clock some minutes ago. */
    static String ago(int minutes) {
        return "LOCALTIMESTAMP " + (minutes < 0 ? "+" : "-") + " INTERVAL '" + Math.abs(minutes) + "' MINUTE";
    }

    private Connection inZone(Connection connection, ZoneOffset offset) throws SQLException {
        execute(
                connection,
                this == MARIADB
                        ? "SET time_zone = '" + offset + "'"
                        : "SET TIME ZONE INTERVAL '" + offset + "' HOUR TO MINUTE");
        return connection;
    }
}
