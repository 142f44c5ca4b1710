package io.github.nifiqvd.core.table;

/** A table's rows, as symbol numbers. */
public interface Rows {
    int count();

    /** Starts at the first row. Cursors are independent, except that rows from a stream can be opened only once. */
    RowCursor open();

    default Usage usage(int column) {
        return Usage.UNKNOWN;
    }

    /** Whether the rows are known to use all of a column's symbols in order of first appearance, as a QVD's do. */
    enum Usage {
        UNKNOWN,
        IN_ORDER,
        IN_ORDER_WITH_NULL
    }
}
