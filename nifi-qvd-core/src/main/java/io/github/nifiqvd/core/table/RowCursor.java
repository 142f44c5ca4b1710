package io.github.nifiqvd.core.table;

/** Moves through rows a block at a time. Only the columns that are asked for are decoded. */
public interface RowCursor {
    /** The most rows in a block. */
    int BLOCK = 512;

    int NULL = -1;

    /** Moves to the next block and returns how many rows it has, or 0 at the end. */
    int next();

    /** This block's symbol numbers. The array may be longer than the block, is reused, and must not be changed. */
    int[] column(int index);

    /** One of this block's symbol numbers, which may be cheaper than its whole column. */
    default int cell(int column, int row) {
        return column(column)[row];
    }
}
