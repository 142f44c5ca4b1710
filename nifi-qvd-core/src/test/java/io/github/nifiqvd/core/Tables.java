package io.github.nifiqvd.core;

import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.format.QvdFile;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.format.QvdWriter;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.ColumnBuilder;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Small tables as plain lists. A cell is null, an Integer, a Double, a String or a {@link Dual}. */
public final class Tables {
    private Tables() {}

    /** The number is an Integer or a Double. */
    public record Dual(Number number, String text) {}

    public static Dual dual(Number number, String text) {
        return new Dual(number, text);
    }

    public static List<Object> row(Object... cells) {
        return Arrays.asList(cells);
    }

    /** The names are separated by commas. */
    @SafeVarargs
    public static Table table(Scratch scratch, String names, List<Object>... rows) {
        return table(scratch, Stream.of(names.split(",")).map(Field::named).toList(), List.of(rows));
    }

    public static Table table(Scratch scratch, List<Field> fields, List<List<Object>> rows) {
        List<ColumnBuilder> builders =
                fields.stream().map(_ -> new ColumnBuilder(scratch, 1)).toList();
        for (List<Object> row : rows) {
            for (int i = 0; i < builders.size(); i++) {
                builders.get(i)
                        .append(
                                row.get(i) == null
                                        ? RowCursor.NULL
                                        : builders.get(i).intern(symbol(row.get(i))));
            }
        }
        return Table.of(TableInfo.named("Test"), fields, builders);
    }

    public static Symbol symbol(Object cell) {
        SymbolBuffer symbol = new SymbolBuffer();
        return switch (cell) {
            case Integer number -> symbol.integer(number);
            case Double number -> symbol.number(number);
            case Dual(Integer number, String text) -> symbol.dual(number.intValue(), text);
            case Dual(Number number, String text) -> symbol.dual(number.doubleValue(), text);
            default -> symbol.text((String) cell);
        };
    }

    public static Object cell(Symbol symbol) {
        if (!symbol.hasNumber()) {
            return symbol.text();
        }
        Number number = symbol.isInt() ? (Number) (int) symbol.number() : (Number) symbol.number();
        return symbol.hasText() ? new Dual(number, symbol.text()) : number;
    }

    public static List<List<Object>> rows(Table table) {
        List<List<Object>> symbols = new ArrayList<>();
        for (Column column : table.columns()) {
            List<Object> cells = new ArrayList<>();
            column.symbols().forEach((symbol, _) -> cells.add(cell(symbol)));
            symbols.add(cells);
        }
        List<List<Object>> rows = new ArrayList<>();
        RowCursor cursor = table.rows().open();
        for (int count = cursor.next(); count > 0; count = cursor.next()) {
            for (int i = 0; i < count; i++) {
                Object[] row = new Object[symbols.size()];
                for (int c = 0; c < row.length; c++) {
                    int number = cursor.column(c)[i];
                    row[c] = number == RowCursor.NULL ? null : symbols.get(c).get(number);
                }
                rows.add(Arrays.asList(row));
            }
        }
        return rows;
    }

    public static List<List<Object>> rows(byte[] qvd) {
        try (Scratch scratch = new Scratch(null)) {
            return rows(read(qvd, scratch));
        }
    }

    public static List<List<Object>> rows(Path qvd) {
        try (Scratch scratch = new Scratch(null);
                QvdFile file = QvdFile.open(qvd, scratch)) {
            return rows(file.table());
        }
    }

    public static Table read(byte[] qvd, Scratch scratch) {
        return new QvdReader(new ByteArrayInputStream(qvd), scratch).load();
    }

    public static byte[] bytes(Table table) {
        return bytes(table, Archive.NONE);
    }

    public static byte[] bytes(Table table, Archive archive) {
        try (Scratch scratch = new Scratch(null)) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            QvdWriter.write(table, archive, "Test.qvd", out, scratch);
            return out.toByteArray();
        }
    }
}
