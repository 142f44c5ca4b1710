package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.Pairs;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;

/** Finds the arriving rows that equal a stored one. It goes field by field over each block, so waits for memory overlap. */
final class RowComparison {
    private static final int ROWS_WORTH_A_COLUMN = 32;

    private final RowCursor cursor;
    private final int[] positions;
    private final Sheet arriving;
    private final Twins[] twins;
    private final int[] rows = new int[RowCursor.BLOCK];
    private final int[] places = new int[RowCursor.BLOCK];
    private final int[] numbers = new int[RowCursor.BLOCK];
    private int count;
    private int first;
    private int end;

    RowComparison(Table stored, int[] positions, Sheet arriving, Twins[] twins) {
        cursor = stored.rows().open();
        this.positions = positions.clone();
        this.arriving = arriving;
        this.twins = twins.clone();
    }

    /** Each pair is a stored row, in ascending order, and a place in the sheet. */
    void forEachEqual(Pairs placeByRow, Pairs.Visitor visitor) {
        placeByRow.forEach((row, place) -> {
            while (row >= end) {
                compareBlock(visitor);
                first = end;
                end += cursor.next();
            }
            rows[count] = row - first;
            places[count++] = place;
        });
        compareBlock(visitor);
    }

    private void compareBlock(Pairs.Visitor visitor) {
        for (int field = 0; field < positions.length && count > 0; field++) {
            keepEqualIn(field);
        }
        for (int i = 0; i < count; i++) {
            visitor.visit(first + rows[i], places[i]);
        }
        count = 0;
    }

    private void keepEqualIn(int field) {
        arriving.cells(field).gather(places, 0, numbers, count);
        twins[field].renumber(numbers, count);
        int position = positions[field];
        int[] column = position >= 0 && count >= ROWS_WORTH_A_COLUMN ? cursor.column(position) : null;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int stored =
                    column != null ? column[rows[i]] : position < 0 ? RowCursor.NULL : cursor.cell(position, rows[i]);
            if (stored == numbers[i]) {
                rows[kept] = rows[i];
                places[kept++] = places[i];
            }
        }
        count = kept;
    }
}
