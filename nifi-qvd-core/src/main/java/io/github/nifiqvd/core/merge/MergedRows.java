package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.table.LazyCursor;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Rows;
import java.util.Arrays;

/** The stored rows that were not removed, and then the arriving ones that were not stored already. */
final class MergedRows implements Rows {
    private final Rows stored;
    private final int[] positions;
    private final Marks removed;
    private final Sheet arriving;
    private final Marks redundant;
    private final Twins[] twins;

    MergedRows(Rows stored, int[] positions, Marks removed, Sheet arriving, Marks redundant, Twins[] twins) {
        this.stored = stored;
        this.positions = positions.clone();
        this.removed = removed;
        this.arriving = arriving;
        this.redundant = redundant;
        this.twins = twins.clone();
    }

    @Override
    public int count() {
        long count = (long) stored.count() - removed.count() + arriving.count() - redundant.count();
        if (count > Limits.ROWS) {
            throw QvdException.of("the table would pass the limit of %,d rows. Split it into segments.", Limits.ROWS);
        }
        return (int) count;
    }

    @Override
    public RowCursor open() {
        return new Cursor();
    }

    private final class Cursor extends LazyCursor {
        /** The rows of this block that are left out, and then its size. */
        private final int[] gaps = new int[BLOCK + 1];

        private RowCursor source = stored.open();
        private Marks leftOut = removed;
        private boolean inStored = true;
        private int end;
        private int gapCount;

        Cursor() {
            super(positions.length, count());
        }

        @Override
        protected int advance() {
            while (true) {
                int rows = source.next();
                if (rows == 0 && inStored) {
                    inStored = false;
                    source = arriving.open();
                    leftOut = redundant;
                    end = 0;
                    continue;
                }
                int start = end;
                end += rows;
                gapCount = 0;
                for (int row = leftOut.next(start, end); row < end; row = leftOut.next(row + 1, end)) {
                    gaps[gapCount++] = row - start;
                }
                gaps[gapCount] = rows;
                if (rows == 0 || gapCount < rows) {
                    return rows - gapCount;
                }
            }
        }

        @Override
        protected void decode(int column, int[] into, int rows) {
            int position = inStored ? positions[column] : column;
            if (position < 0) {
                Arrays.fill(into, 0, rows, NULL);
                return;
            }
            int[] numbers = source.column(position);
            for (int gap = 0, from = 0; gap <= gapCount; from = gaps[gap++] + 1) {
                System.arraycopy(numbers, from, into, from - gap, gaps[gap] - from);
            }
            if (!inStored) {
                twins[column].renumber(into, rows);
            }
        }
    }
}
