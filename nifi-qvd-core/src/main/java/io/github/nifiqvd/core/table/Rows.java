package io.github.nifiqvd.core.table;

/** A table's rows, as symbol numbers. */
public interface Rows {
    int count();

    /** Starts at the first row. Cursors are independent, except that rows from a stream can be opened only once. */
    RowCursor open();
}
