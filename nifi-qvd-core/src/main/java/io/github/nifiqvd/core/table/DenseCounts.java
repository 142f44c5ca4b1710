package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;

/** Numbers counts that lie close together, as keys, cents and days do, in an array with a place for each. */
final class DenseCounts {
    private static final int UNSEEN = -2;
    private static final int PLACES_PER_ROW = 16;
    private static final int MOST_PLACES = 1 << 26;

    /** Beyond this, counts that only climb are better left to {@link RecentCounts}. */
    private static final int MOST_PLACES_IN_CACHE = 1 << 20;

    private DenseCounts() {}

    static boolean suits(RowLog rows) {
        int most = rows.setback() > 0 ? MOST_PLACES : MOST_PLACES_IN_CACHE;
        return rows.span() <= Math.min(most, (long) PLACES_PER_ROW * rows.count());
    }

    static Numbering number(RowLog rows, Scratch scratch) {
        // The id of NULL, and then that of each count from the least on.
        IntArray ids = new IntArray(scratch, (int) rows.span() + 1).fill(UNSEEN);
        ids.set(0, RowCursor.NULL);
        RowLog distinct = new RowLog(scratch);
        BlockCursor.Source source = rows.open(rows.least());
        int[] places = new int[RowLog.FRAME];
        int[] known = new int[RowLog.FRAME];
        for (int first = 0; first < rows.count() && distinct.count() < rows.span(); first += RowLog.FRAME) {
            int size = Math.min(RowLog.FRAME, rows.count() - first);
            source.read(first, places, size);
            ids.gather(places, 1, known, size);
            for (int i = 0; i < size; i++) {
                if (known[i] == UNSEEN && ids.get(places[i] + 1) == UNSEEN) {
                    ids.set(places[i] + 1, distinct.count());
                    distinct.append(rows.least() + places[i]);
                }
            }
        }
        return new Numbering(distinct.close(), () -> open(rows, ids));
    }

    private static BlockCursor.Source open(RowLog rows, IntArray ids) {
        BlockCursor.Source places = rows.open(rows.least());
        return (firstRow, into, size) -> {
            places.read(firstRow, into, size);
            ids.gather(into, 1, into, size);
        };
    }
}
