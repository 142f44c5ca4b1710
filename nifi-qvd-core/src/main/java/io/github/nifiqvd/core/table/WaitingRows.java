package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.symbol.Dictionary;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import java.util.stream.Stream;

/**
 * Rows whose values are looked up together. In a dictionary that has outgrown the processor's cache, each lookup waits
 * for memory twice, and those waits overlap only if they come close together.
 */
final class WaitingRows {
    private static final int MOST_ROWS = 64;
    private static final int LONGEST_SYMBOL = 256;

    private final Dictionary dictionary;
    private final RowLog rows;
    private final long[] ids = new long[MOST_ROWS];
    private final SymbolBuffer[] symbols =
            Stream.generate(SymbolBuffer::new).limit(MOST_ROWS).toArray(SymbolBuffer[]::new);
    private int rowCount;
    private int symbolCount;
    private boolean offered;

    WaitingRows(Dictionary dictionary, RowLog rows) {
        this.dictionary = dictionary;
        this.rows = rows;
    }

    static boolean suits(Symbol symbol, Dictionary dictionary) {
        return dictionary.isSlowToSearchFor(symbol) && symbol.length() <= LONGEST_SYMBOL;
    }

    int count() {
        return rowCount;
    }

    void offer(Symbol symbol) {
        expectOffer(false);
        symbols[symbolCount].copyOf(symbol);
        offered = true;
    }

    /** Takes the last offer back. The symbol is valid until the next. */
    Symbol withdraw() {
        expectOffer(true);
        offered = false;
        return symbols[symbolCount];
    }

    void append(long id) {
        expectOffer(id == ColumnBuilder.OFFERED);
        symbolCount += offered ? 1 : 0;
        offered = false;
        ids[rowCount++] = id;
        if (rowCount == MOST_ROWS) {
            flush();
        }
    }

    void removeLast() {
        symbolCount -= ids[--rowCount] == ColumnBuilder.OFFERED ? 1 : 0;
    }

    void flush() {
        expectOffer(false);
        if (symbolCount > 0) {
            dictionary.prefetch(symbols, symbolCount);
        }
        for (int row = 0, next = 0; row < rowCount; row++) {
            rows.append(ids[row] == ColumnBuilder.OFFERED ? dictionary.intern(symbols[next++]) : ids[row]);
        }
        rowCount = 0;
        symbolCount = 0;
    }

    private void expectOffer(boolean expected) {
        if (offered != expected) {
            throw new IllegalStateException("An offered value must be appended or kept, once and before the next");
        }
    }
}
