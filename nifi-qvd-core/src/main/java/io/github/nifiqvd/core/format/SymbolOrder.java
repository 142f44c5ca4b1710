package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Rows;
import org.jspecify.annotations.Nullable;

/** Puts a column's symbols in order of first appearance, without those that no row uses, as Qlik stores them. */
final class SymbolOrder {
    private final Symbols symbols;
    private final Scratch scratch;
    private final boolean known;
    private final ReorderedBytes ordered;

    /** Each symbol's new number plus two, at its old number plus one. Null while nothing has moved. */
    private @Nullable IntArray moved;

    private Symbols.@Nullable Reader reader;
    private int count;
    private boolean hasNull;
    private int runStart;
    private int runEnd;

    SymbolOrder(Symbols symbols, Rows.Usage usage, Scratch scratch) {
        this.symbols = symbols;
        this.scratch = scratch;
        ordered = new ReorderedBytes(scratch);
        known = usage != Rows.Usage.UNKNOWN;
        hasNull = usage == Rows.Usage.IN_ORDER_WITH_NULL;
        count = known ? symbols.count() : 0;
        runEnd = count;
    }

    /** Whether further rows could change anything. */
    boolean needsRows() {
        return !known && !(hasNull && count == symbols.count());
    }

    /** The buffer is as long as a block, and belongs to the calling thread. */
    void see(int[] numbers, int rows, int[] buffer) {
        int signs = 0;
        for (int i = 0; i < rows; i++) {
            signs |= numbers[i];
        }
        hasNull |= signs < 0;
        int seen = count == symbols.count() ? rows : moved == null ? seeUnmoved(numbers, rows) : 0;
        if (moved != null && seen < rows) {
            moved.gather(numbers, 1, buffer, rows);
            seeMoved(moved, numbers, seen, rows, buffer);
        }
    }

    void finish() {
        endRun();
        ordered.takeFrom(symbols.bytes());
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

    /** Adds what each row stores for this column to the row's word. */
    void pack(int[] numbers, int rows, long[] words, int shift, int[] buffer) {
        if (moved != null) {
            moved.gather(numbers, 1, buffer, rows);
        }
        int[] source = moved == null ? numbers : buffer;
        int lift = -bias() - (moved == null ? 0 : 2);
        for (int i = 0; i < rows; i++) {
            buffer[i] = (source[i] + lift) & ~(numbers[i] >> 31);
        }
        for (int i = 0; i < rows; i++) {
            words[i] |= (long) buffer[i] << shift;
        }
    }

    private void seeMoved(IntArray newNumbers, int[] numbers, int from, int rows, int[] before) {
        for (int i = from; i < rows; i++) {
            int number = numbers[i];
            if (before[i] == 0 && newNumbers.get(number + 1) == 0) {
                newNumbers.set(number + 1, 2 + count++);
                if (number != runEnd) {
                    endRun();
                    runStart = number;
                }
                runEnd = number + 1;
            }
        }
    }

    /** Returns at the first symbol that is out of order. */
    private int seeUnmoved(int[] numbers, int rows) {
        int next = count;
        int i = 0;
        for (; i < rows && numbers[i] <= next; i++) {
            next += numbers[i] == next ? 1 : 0;
        }
        count = next;
        runEnd = next;
        if (i < rows) {
            moved = new IntArray(scratch, symbols.count() + 1);
            for (int number = RowCursor.NULL; number < count; number++) {
                moved.set(number + 1, number + 2);
            }
        }
        return i;
    }

    private void endRun() {
        if (runEnd > runStart) {
            ordered.add(position(runStart), position(runEnd));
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
