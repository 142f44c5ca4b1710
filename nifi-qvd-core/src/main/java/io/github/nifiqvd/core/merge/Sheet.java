package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.Dictionary;
import io.github.nifiqvd.core.symbol.DistinctSymbols;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.BlockCursor;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Rows;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.value.Conformer;
import io.github.nifiqvd.core.value.StoredKind;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A table whose cells can be read and changed in any order. Change sets are held this way, and history never is. */
final class Sheet implements Rows {
    private final int rowCount;
    private final Column[] columns;
    private final IntArray[] cells;

    Sheet(int rowCount, Column[] columns, IntArray[] cells) {
        this.rowCount = rowCount;
        this.columns = columns.clone();
        this.cells = cells.clone();
    }

    static Sheet of(Table table, Scratch scratch) {
        IntArray[] cells = new IntArray[table.columns().size()];
        Arrays.setAll(cells, _ -> IntArray.bulk(scratch, table.rows().count()));
        RowCursor cursor = table.rows().open();
        for (int first = 0, rows = cursor.next(); rows > 0; first += rows, rows = cursor.next()) {
            for (int column = 0; column < cells.length; column++) {
                cells[column].write(first, cursor.column(column), rows);
            }
        }
        return new Sheet(table.rows().count(), table.columns().toArray(Column[]::new), cells);
    }

    @Override
    public int count() {
        return rowCount;
    }

    @Override
    public RowCursor open() {
        return new BlockCursor(cells.length, rowCount, column -> cells[column]::read);
    }

    Table table() {
        return new Table(TableInfo.named(""), List.of(columns), this);
    }

    int columnCount() {
        return columns.length;
    }

    List<String> names() {
        return Stream.of(columns).map(column -> column.field().name()).toList();
    }

    Column column(int column) {
        return columns[column];
    }

    Symbols symbols(int column) {
        return columns[column].symbols();
    }

    /** Symbol numbers by row. */
    IntArray cells(int column) {
        return cells[column];
    }

    void setSymbols(int column, Symbols symbols) {
        columns[column] = new Column(columns[column].field(), symbols);
    }

    /** These columns, sharing their cells with this sheet. A negative index gives the field with only NULLs. */
    Sheet select(int[] indexes, List<Field> fields, Scratch scratch) {
        Column[] chosen = new Column[indexes.length];
        IntArray[] chosenCells = new IntArray[indexes.length];
        for (int i = 0; i < indexes.length; i++) {
            chosen[i] = indexes[i] < 0 ? emptyColumn(fields.get(i), scratch) : columns[indexes[i]];
            chosenCells[i] = indexes[i] < 0 ? new IntArray(scratch, rowCount).fill(RowCursor.NULL) : cells[indexes[i]];
        }
        return new Sheet(rowCount, chosen, chosenCells);
    }

    static Column emptyColumn(Field field, Scratch scratch) {
        return new Column(field, Symbols.of(field.name(), new Spool(scratch), 0, scratch));
    }

    /** Gives a column's values the stored field's kind and format. Values that become equal then share a symbol. */
    void conform(int column, StoredKind kind, boolean key, Scratch scratch) {
        Symbols symbols = symbols(column);
        Conformer conformer = new Conformer(kind, columns[column].field().format(), key);
        if (symbols.allMatch(symbol -> conformer.conform(symbol).isIdenticalTo(symbol))) {
            return;
        }
        Dictionary dictionary = new Dictionary(scratch);
        IntArray ids = new IntArray(scratch, symbols.count());
        symbols.forEach((symbol, number) -> ids.set(number, dictionary.intern(conformer.conform(symbol))));
        DistinctSymbols distinct = dictionary.finish(kind.field().name());
        IntArray numbers = cells[column];
        for (int row = 0; row < rowCount; row++) {
            int number = numbers.get(row);
            numbers.set(row, number == RowCursor.NULL ? number : distinct.number(ids.get(number)));
        }
        ids.discard();
        setSymbols(column, distinct.symbols());
    }

    /** Tests each symbol once, and then answers by row. NULL never passes. */
    IntPredicate rowsWhere(int column, Predicate<Symbol> test, Scratch scratch) {
        IntPredicate passed = symbols(column).where(test, scratch);
        IntArray numbers = cells[column];
        return row -> passed.test(numbers.get(row));
    }
}
