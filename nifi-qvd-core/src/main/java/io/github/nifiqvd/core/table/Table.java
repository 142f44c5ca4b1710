package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.storage.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The one model that files, records, databases and merges all produce and consume. It lives as long as its scratch. */
public record Table(TableInfo info, List<Column> columns, Rows rows) {

    /** Finishes the builders, which must all have the same number of rows. */
    public static Table of(TableInfo info, List<Field> fields, List<ColumnBuilder> builders) {
        return of(info, fields, builders, Workers.ONE);
    }

    public static Table of(TableInfo info, List<Field> fields, List<ColumnBuilder> builders, Workers workers) {
        Column[] columns = new Column[fields.size()];
        long cells = builders.stream().mapToLong(ColumnBuilder::rowCount).sum();
        workers.forCells(cells)
                .forEach(
                        columns.length,
                        i -> builders.get(i).weight(),
                        i -> columns[i] = builders.get(i).finish(fields.get(i)));
        return new Table(info, List.of(columns), new BuiltRows(builders));
    }

    public List<Field> fields() {
        return columns.stream().map(Column::field).toList();
    }

    public long cellCount() {
        return (long) rows.count() * columns.size();
    }

    public Table withInfo(TableInfo newInfo) {
        return new Table(newInfo, columns, rows);
    }

    public Table withFields(List<Field> fields) {
        List<Column> described = IntStream.range(0, columns.size())
                .mapToObj(i -> new Column(fields.get(i), columns.get(i).symbols()))
                .toList();
        return new Table(info, described, rows);
    }

    /** These columns, in this order. */
    public Table select(int... indexes) {
        return new Table(info, Arrays.stream(indexes).mapToObj(columns::get).toList(), new Selection(rows, indexes));
    }

    private static final class Selection implements Rows {
        private final Rows all;
        private final int[] indexes;

        Selection(Rows all, int[] indexes) {
            this.all = all;
            this.indexes = indexes.clone();
        }

        @Override
        public int count() {
            return all.count();
        }

        @Override
        public RowCursor open() {
            RowCursor cursor = all.open();
            return new RowCursor() {
                @Override
                public int next() {
                    return cursor.next();
                }

                @Override
                public int[] column(int index) {
                    return cursor.column(indexes[index]);
                }
            };
        }
    }
}
