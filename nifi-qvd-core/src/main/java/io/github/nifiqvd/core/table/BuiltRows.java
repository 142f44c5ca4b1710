package io.github.nifiqvd.core.table;

import java.util.List;

/** The rows of finished builders. */
record BuiltRows(List<ColumnBuilder> builders) implements Rows {
    BuiltRows {
        if (builders.stream().mapToInt(ColumnBuilder::rowCount).distinct().count() > 1) {
            throw new IllegalArgumentException("The columns differ in length");
        }
    }

    @Override
    public int count() {
        return builders.isEmpty() ? 0 : builders.getFirst().rowCount();
    }

    @Override
    public Usage usage(int column) {
        return builders.get(column).usage();
    }

    @Override
    public RowCursor open() {
        return new BlockCursor(
                builders.size(), count(), column -> builders.get(column).open());
    }
}
