package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;

/** Reads single cells of stored rows that are asked for in ascending order. */
final class RowSeeker {
    private final RowCursor cursor;
    private int first;
    private int end;

    RowSeeker(Table table) {
        cursor = table.rows().open();
    }

    /** A negative position stands for a field that the table lacks. */
    int cell(int row, int position) {
        while (row >= end) {
            first = end;
            end += cursor.next();
        }
        return position < 0 ? RowCursor.NULL : cursor.cell(position, row - first);
    }
}
