package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Rows;
import org.jspecify.annotations.Nullable;

/** Puts a column's symbols in order of first appearance, without those that no row uses, as Qlik stores them. */
final class SymbolOrder {
    private final Symbols symbols;
    private final boolean known;
    private final ReorderedBytes ordered;
    private final Renumbering renumbering;

    /** The symbols below the frontier that have not appeared, each at its number plus one to leave room for NULL. */
    private final Marks skipped;

    /** No symbol from this one on has appeared. */
    private int frontier;

    private Symbols.@Nullable Reader reader;
    private int count;
    private boolean hasNull;
    private int runStart;
    private int runEnd;

    SymbolOrder(Symbols symbols, Rows.Usage usage, Scratch scratch) {
        this.symbols = symbols;
        ordered = new ReorderedBytes(scratch);
        renumbering = new Renumbering(symbols.count(), scratch);
        known = usage != Rows.Usage.UNKNOWN;
        skipped = new Marks(scratch, known ? 0 : symbols.count() + 1);
        hasNull = usage == Rows.Usage.IN_ORDER_WITH_NULL;
        append(0, known ? symbols.count() : 0);
    }

    /** Whether further rows could change anything. */
    boolean needsRows() {
        return !known && !(hasNull && count == symbols.count());
    }

    void see(int[] numbers, int rows) {
        int least = 0;
        int greatest = RowCursor.NULL;
        for (int i = 0; i < rows; i++) {
            least = Math.min(least, numbers[i]);
            greatest = Math.max(greatest, numbers[i]);
        }
        hasNull |= least == RowCursor.NULL;
        if (greatest < frontier && skipped.count() == 0) {
            return;
        }
        for (int i = seeInOrder(numbers, 0, rows); i < rows; i = seeInOrder(numbers, i + 1, rows)) {
            seeOutOfOrder(numbers[i]);
        }
    }

    void finish() {
        endRun();
        ordered.takeFrom(symbols.bytes());
        renumbering.finish();
        skipped.discard();
        reader = null;
    }

    int count() {
        return count;
    }

    /** The symbols in their new order. */
    Bytes bytes() {
        return ordered;
    }

    /** Qlik stores NULL as 0, and then numbers the symbols from 2. */
    int bias() {
        return hasNull ? -2 : 0;
    }

    int bitsNeeded() {
        return count == 0 ? 0 : Integer.SIZE - Integer.numberOfLeadingZeros(count - 1 - bias());
    }

    /** Adds what each row stores for this column to the row's word. The buffer belongs to the calling thread. */
    void pack(int[] numbers, int rows, long[] words, int shift, int[] buffer) {
        int[] renumbered = renumbering.apply(numbers, rows, buffer);
        int bias = bias();
        for (int i = 0; i < rows; i++) {
            buffer[i] = (renumbered[i] - bias) & ~(numbers[i] >> 31);
        }
        for (int i = 0; i < rows; i++) {
            words[i] |= (long) buffer[i] << shift;
        }
    }

    /** Returns at the first symbol that is new and is not the one at the frontier. */
    private int seeInOrder(int[] numbers, int from, int rows) {
        int next = frontier;
        int i = from;
        while (i < rows && numbers[i] == next) {
            i++;
            next++;
        }
        for (; i < rows && numbers[i] <= next && !skipped.has(numbers[i] + 1); i++) {
            next += numbers[i] == next ? 1 : 0;
        }
        append(frontier, next);
        frontier = next;
        return i;
    }

    private void seeOutOfOrder(int number) {
        for (; frontier <= number; frontier++) {
            skipped.add(frontier + 1);
        }
        skipped.set(number + 1, false);
        append(number, number + 1);
    }

    private void append(int start, int end) {
        if (start == end) {
            return;
        }
        if (start != runEnd) {
            endRun();
            runStart = start;
        }
        runEnd = end;
        count += end - start;
    }

    private void endRun() {
        if (runEnd > runStart) {
            ordered.add(position(runStart), position(runEnd));
            renumbering.add(runStart, count - (runEnd - runStart));
        }
    }

    /** Symbols that are already in order are copied whole, and never walked. */
    private long position(int number) {
        if (number == 0 || number == symbols.count()) {
            return number == 0 ? 0 : symbols.bytes().size();
        }
        if (reader == null) {
            reader = symbols.reader();
        }
        return reader.position(number);
    }
}
