package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Pairs;
import io.github.nifiqvd.core.storage.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * New numbers for symbols that move in runs. It keeps two bits for each symbol and a shift for each run, so even
 * millions of symbols stay in the processor's cache. Runs are added by one thread, and then it is used by any.
 */
final class Renumbering {
    /** A plain table is quicker still, while it fits that cache too. */
    private static final int MOST_TABULATED = 1 << 17;

    private static final int GROUP_BITS = 5;

    private final int symbolCount;
    private final Scratch scratch;
    private final Pairs runs;
    private boolean moves;

    /** For each 32 symbols, a bit for each that starts a run, and then how many runs start before them. */
    private IntArray groups;

    /** From 1, in order of the runs' old numbers. */
    private IntArray shifts;

    /** Each symbol's new number, at its old number plus one to leave room for NULL. */
    private @Nullable IntArray table;

    Renumbering(int symbolCount, Scratch scratch) {
        this.symbolCount = symbolCount;
        this.scratch = scratch;
        runs = new Pairs(scratch);
        groups = new IntArray(scratch, 0);
        shifts = groups;
    }

    /** A run lasts until the next one starts. */
    void add(int oldStart, int newStart) {
        runs.add(oldStart, newStart);
        moves |= oldStart != newStart;
    }

    void finish() {
        if (!moves) {
            return;
        }
        groups = new IntArray(scratch, 2 * ((symbolCount >>> GROUP_BITS) + 1));
        runs.forEach((oldStart, newStart) -> {
            int at = groupOf(oldStart + 1);
            groups.set(at, groups.get(at) | 1 << (oldStart + 1));
        });
        for (int at = 0, before = 0; at < groups.length(); at += 2) {
            groups.set(at + 1, before);
            before += Integer.bitCount(groups.get(at));
        }
        shifts = new IntArray(scratch, runs.count() + 1);
        runs.forEach((oldStart, newStart) -> shifts.set(runOf(oldStart), newStart - oldStart));
        if (symbolCount <= MOST_TABULATED) {
            table = new IntArray(scratch, symbolCount + 1);
            for (int number = 0; number < symbolCount; number++) {
                table.set(number + 1, number + shifts.get(runOf(number)));
            }
        }
    }

    /** Returns the buffer, or the numbers themselves if none moves. What it gives for NULL has no meaning. */
    int[] apply(int[] numbers, int count, int[] buffer) {
        if (!moves) {
            return numbers;
        }
        if (table != null) {
            table.gather(numbers, 1, buffer, count);
            return buffer;
        }
        for (int i = 0; i < count; i++) {
            buffer[i] = numbers[i] + shifts.get(runOf(numbers[i]));
        }
        return buffer;
    }

    /** How many runs start at or before this symbol. */
    private int runOf(int number) {
        int at = groupOf(number + 1);
        return groups.get(at + 1) + Integer.bitCount(groups.get(at) << ~(number + 1));
    }

    private static int groupOf(int place) {
        return 2 * (place >>> GROUP_BITS);
    }
}
