package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Pairs;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.SparseInts;
import org.jspecify.annotations.Nullable;

/**
 * New numbers for symbols that move in runs. It keeps two bits for each symbol and a shift for each run, so even
 * millions of symbols stay in the processor's cache. Runs are added by one thread, and then it is used by any.
 */
final class Renumbering {
    /** A plain table is quicker still, while it fits that cache too. */
    private static final int MOST_TABULATED = 1 << 17;

    private final int symbolCount;
    private final Scratch scratch;
    private final Pairs runs;
    private boolean moves;

    /** How far each run moves, at its first old number plus one, which leaves room for NULL. Null if none moves. */
    private @Nullable SparseInts shifts;

    /** The new numbers, in the same places. */
    private @Nullable IntArray table;

    Renumbering(int symbolCount, Scratch scratch) {
        this.symbolCount = symbolCount;
        this.scratch = scratch;
        runs = new Pairs(scratch);
    }

    /** A run lasts until the next one starts. */
    void add(int oldStart, int newStart) {
        runs.add(oldStart + 1, newStart - oldStart);
        moves |= oldStart != newStart;
    }

    void finish() {
        if (!moves) {
            return;
        }
        Marks starts = new Marks(scratch, symbolCount + 1);
        runs.forEach((start, _) -> starts.add(start));
        shifts = new SparseInts(starts, scratch);
        runs.forEach(shifts::set);
        runs.discard();
        if (symbolCount <= MOST_TABULATED) {
            table = new IntArray(scratch, symbolCount + 1);
            for (int number = 0; number < symbolCount; number++) {
                table.set(number + 1, number + shifts.atOrBefore(number + 1));
            }
        }
    }

    /** Returns the buffer, or the numbers themselves if none moves. What it gives for NULL has no meaning. */
    int[] apply(int[] numbers, int count, int[] buffer) {
        if (shifts == null) {
            return numbers;
        }
        if (table != null) {
            table.gather(numbers, 1, buffer, count);
            return buffer;
        }
        for (int i = 0; i < count; i++) {
            buffer[i] = numbers[i] + shifts.atOrBefore(numbers[i] + 1);
        }
        return buffer;
    }
}
