package io.github.nifiqvd.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The peer for merges and conversions, with its default threads and memory. */
final class DuckDb {
    private static @Nullable Connection connection;

    private DuckDb() {}

    static String quoted(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    static void copy(String query, Path file) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            statement.execute("COPY (" + query + ") TO " + quoted(file) + " (FORMAT parquet)");
        }
    }

    static Checksum checksum(Path parquet) throws SQLException {
        Checksum sum = Checksum.NONE;
        try (Statement statement = connection().createStatement();
                ResultSet rows = statement.executeQuery("FROM " + quoted(parquet))) {
            @Nullable Object[] row = new Object[rows.getMetaData().getColumnCount()];
            while (rows.next()) {
                for (int i = 0; i < row.length; i++) {
                    row[i] = rows.getObject(i + 1);
                }
                sum = sum.plus(Checksum.of(row));
            }
        }
        return sum;
    }

    static Trial rewrite(Shape shape) throws Exception {
        Path input = Inputs.parquet(shape, Content.TABLE);
        Path output = Inputs.output("rewritten.parquet");
        return Trials.of(
                stopwatch -> {
                    Files.deleteIfExists(output);
                    stopwatch.time(() -> copy("FROM " + quoted(input), output));
                },
                () -> checksum(output).require(Checksum.of(Content.TABLE.rows(shape))));
    }

    static Trial upsert(Shape shape, String keys, Content arriving) throws Exception {
        Path table = Inputs.parquet(shape, Content.TABLE);
        String changes = quoted(Inputs.parquet(shape, arriving));
        Path target = Inputs.output("target.parquet");
        Path sibling = Inputs.output("sibling.parquet");
        return Trials.of(
                stopwatch -> {
                    Inputs.restore(table, target);
                    stopwatch.time(() -> {
                        copy(
                                "SELECT * FROM " + quoted(target) + " t ANTI JOIN " + changes + " c USING (" + keys
                                        + ") UNION ALL FROM " + changes,
                                sibling);
                        Files.move(Inputs.sync(sibling), target, StandardCopyOption.ATOMIC_MOVE);
                    });
                },
                () -> checksum(target).require(Checksum.of(Content.MERGED.rows(shape))));
    }

    private static Connection connection() throws SQLException {
        if (connection == null) {
            Properties settings = new Properties();
            settings.setProperty("jdbc_stream_results", "true");
            settings.setProperty("autoinstall_known_extensions", "false");
            connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        }
        return connection;
    }
}
