package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.value.FieldDecoder;
import io.github.nifiqvd.core.value.NameRules;
import io.github.nifiqvd.core.value.ReadOptions;
import io.github.nifiqvd.core.value.WriteOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Both conversions, and each side's values as text. DuckDB is the independent reader. */
public final class Conversions {
    private Conversions() {}

    static Connection duckDb() throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        execute(connection, "SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'");
        return connection;
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public static byte[] writtenByDuckDb(String sql, String options) throws IOException, SQLException {
        Path file = Files.createTempFile("duck", ".parquet");
        try (Connection duckDb = duckDb()) {
            execute(duckDb, "COPY (" + sql + ") TO '" + file + "' (FORMAT parquet, " + options + ")");
            return Files.readAllBytes(file);
        } finally {
            Files.delete(file);
        }
    }

    static Path toParquet(byte[] qvd, Codec codec, Path file) throws IOException {
        try (Scratch scratch = new Scratch(null);
                OutputStream out = Files.newOutputStream(file)) {
            ParquetWriter.convert(
                    new QvdReader(new ByteArrayInputStream(qvd), scratch),
                    ReadOptions.DEFAULT,
                    codec,
                    out,
                    scratch,
                    new Workers(2));
        }
        return file;
    }

    public static byte[] toQvd(byte[] parquet) throws IOException {
        try (Scratch scratch = new Scratch(null)) {
            return Tables.bytes(ParquetReader.read(
                    new ByteArrayInputStream(parquet),
                    TableInfo.named("Test"),
                    NameRules.KEEP,
                    WriteOptions.DEFAULT,
                    scratch,
                    new Workers(2)));
        }
    }

    /** By column, as Typed mode spells them. */
    static List<List<String>> typedValues(byte[] qvd) {
        try (Scratch scratch = new Scratch(null)) {
            Table table = Tables.read(qvd, scratch);
            List<List<String>> columns = new ArrayList<>();
            for (Column column : table.columns()) {
                FieldDecoder decoder = ReadOptions.DEFAULT.decoder(column);
                String[] texts = new String[column.symbols().count() + 1];
                column.symbols()
                        .forEach((symbol, number) ->
                                texts[number + 1] = decoder.isNull(symbol) ? null : decoder.text(symbol));
                List<String> cells = new ArrayList<>();
                RowCursor cursor = table.rows().open();
                for (int rows = cursor.next(); rows > 0; rows = cursor.next()) {
                    IntStream.of(cursor.column(columns.size()))
                            .limit(rows)
                            .forEach(number -> cells.add(texts[number + 1]));
                }
                columns.add(cells);
            }
            return columns;
        }
    }

    /** By column, spelled as {@link #typedValues} are. */
    static List<List<String>> query(Connection connection, String sql) throws SQLException {
        List<String> types = new ArrayList<>();
        List<List<String>> columns = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            try (ResultSet described = statement.executeQuery("DESCRIBE " + sql)) {
                while (described.next()) {
                    types.add(described.getString("column_type"));
                    columns.add(new ArrayList<>());
                }
            }
            try (ResultSet rows = statement.executeQuery("SELECT COLUMNS(*)::VARCHAR FROM (" + sql + ")")) {
                while (rows.next()) {
                    for (int i = 0; i < types.size(); i++) {
                        columns.get(i).add(respell(rows.getString(i + 1), types.get(i)));
                    }
                }
            }
        }
        return columns;
    }

    private static String respell(String text, String type) {
        if (text != null && (type.equals("DOUBLE") || type.equals("FLOAT") || type.startsWith("DECIMAL"))) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        int point = text == null || !type.startsWith("TIME") ? -1 : text.indexOf('.');
        return point < 0 ? text : text + "0".repeat(Math.floorMod(point + 1 - text.length(), 3));
    }
}
