package io.github.nifiqvd.demo;

import io.github.nifiqvd.core.format.QvdFile;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.FieldDecoder;
import io.github.nifiqvd.core.value.ReadOptions;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A table with every value spelled out, so that a database, a QVD and a CSV can be compared. Rows have no order. */
public record TextTable(List<String> names, List<List<String>> rows) {
    public static final String NULL = "<NULL>";
    private static final int DIFFERENCES_SHOWN = 5;

    /** The rows of QVDs that have the same fields. */
    public static TextTable of(Path... qvds) {
        List<String> names = List.of();
        List<List<String>> rows = new ArrayList<>();
        for (Path qvd : qvds) {
            try (Scratch scratch = new Scratch(null);
                    QvdFile file = QvdFile.open(qvd, scratch)) {
                names = file.table().fields().stream().map(Field::name).toList();
                addRows(file.table(), rows);
            }
        }
        return new TextTable(names, rows);
    }

    static TextTable of(ResultSet result) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        List<String> names = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            names.add(columns.getColumnLabel(column));
        }
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int column = 1; column <= names.size(); column++) {
                row.add(result.getObject(column) == null ? NULL : text(result, column, columns.getColumnType(column)));
            }
            rows.add(row);
        }
        return new TextTable(names, rows);
    }

    /** The first few ways in which this table differs from the expected one. */
    public List<String> differencesFrom(TextTable expected) {
        if (!names.equals(expected.names)) {
            return List.of("the fields are " + names + ", not " + expected.names);
        }
        Map<List<String>, Integer> surplus = new HashMap<>();
        rows.forEach(row -> surplus.merge(row, 1, Integer::sum));
        expected.rows.forEach(row -> surplus.merge(row, -1, Integer::sum));
        return surplus.entrySet().stream()
                .filter(row -> row.getValue() != 0)
                .map(row -> row.getKey() + (row.getValue() > 0 ? " is too many" : " is missing"))
                .sorted()
                .limit(DIFFERENCES_SHOWN)
                .toList();
    }

    private static void addRows(Table table, List<List<String>> rows) {
        List<List<String>> texts =
                table.columns().stream().map(TextTable::texts).toList();
        RowCursor cursor = table.rows().open();
        for (int count = cursor.next(); count > 0; count = cursor.next()) {
            for (int index = 0; index < count; index++) {
                List<String> row = new ArrayList<>();
                for (int column = 0; column < texts.size(); column++) {
                    int symbol = cursor.column(column)[index];
                    row.add(symbol == RowCursor.NULL ? NULL : texts.get(column).get(symbol));
                }
                rows.add(row);
            }
        }
    }

    private static List<String> texts(Column column) {
        FieldDecoder decoder = ReadOptions.DEFAULT.decoder(column);
        List<String> texts = new ArrayList<>();
        column.symbols().forEach((symbol, _) -> texts.add(decoder.isNull(symbol) ? NULL : decoder.text(symbol)));
        return texts;
    }

    private static String text(ResultSet result, int column, int type) throws SQLException {
        return switch (type) {
            case Types.DECIMAL ->
                result.getBigDecimal(column).stripTrailingZeros().toPlainString();
            case Types.TIMESTAMP -> result.getString(column).replaceFirst("(\\.000)?000$", "");
            case Types.BLOB, Types.VARBINARY -> Base64.getEncoder().encodeToString(result.getBytes(column));
            default -> result.getString(column);
        };
    }
}
