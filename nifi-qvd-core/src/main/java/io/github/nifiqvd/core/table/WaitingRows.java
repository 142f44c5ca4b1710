package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.symbol.Dictionary;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import java.util.function.ToIntFunction;

/**
 * Rows whose values are looked up together. In a dictionary that has outgrown its share of the processor's cache, each
 * lookup waits for memory twice, and those waits overlap only if they come close together.
 */
final class WaitingRows {
    static final int MOST_BYTES = 8 << 10;

    private static final int MOST_ROWS = 64;
    private static final int LONGEST_SYMBOL = 256;

    private final Dictionary dictionary;
    private final ToIntFunction<Symbol> interner;
    private final RowLog rows;
    private final long[] ids = new long[MOST_ROWS];
    /** End to end, since those of many fields do not stay in the cache either. */
    private final SymbolBuffer symbols = new SymbolBuffer();

    private final int[] starts = new int[MOST_ROWS + 1];
    private int rowCount;
    private int symbolCount;
    private boolean offered;

    WaitingRows(Dictionary dictionary, ToIntFunction<Symbol> interner, RowLog rows) {
        this.dictionary = dictionary;
        this.interner = interner;
        this.rows = rows;
    }

    static boolean suits(Symbol symbol, Dictionary dictionary, int sharers) {
        return dictionary.isSlowToSearchFor(symbol, sharers) && symbol.length() <= LONGEST_SYMBOL;
    }

    int count() {
        return rowCount;
    }

    void offer(Symbol symbol) {
        expectOffer(false);
        symbols.keepOnly(starts[symbolCount]);
        starts[symbolCount + 1] = symbols.copyOf(symbol).keep();
        offered = true;
    }

    /** Takes the last offer back and interns it, after the rows that came before it. */
    int internOffer() {
        expectOffer(true);
        offered = false;
        int from = starts[symbolCount];
        int to = starts[symbolCount + 1];
        flush();
        return interner.applyAsInt(symbols.recall(from, to));
    }

    void append(long id) {
        expectOffer(id == ColumnBuilder.OFFERED);
        symbolCount += offered ? 1 : 0;
        offered = false;
        ids[rowCount++] = id;
        if (rowCount == MOST_ROWS || starts[symbolCount] > MOST_BYTES / 2) {
            flush();
        }
    }

    void removeLast() {
        symbolCount -= ids[--rowCount] == ColumnBuilder.OFFERED ? 1 : 0;
    }

    void flush() {
        expectOffer(false);
        if (symbolCount > 0) {
            dictionary.prefetch(this::symbol, symbolCount);
        }
        for (int row = 0, next = 0; row < rowCount; row++) {
            rows.append(ids[row] == ColumnBuilder.OFFERED ? interner.applyAsInt(symbol(next++)) : ids[row]);
        }
        rowCount = 0;
        symbolCount = 0;
    }

    private Symbol symbol(int index) {
        return symbols.recall(starts[index], starts[index + 1]);
    }

    private void expectOffer(boolean expected) {
        if (offered != expected) {
            throw new IllegalStateException("An offered value must be appended or kept, once and before the next");
        }
    }
}
