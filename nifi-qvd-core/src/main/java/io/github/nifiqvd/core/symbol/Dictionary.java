package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import java.util.function.IntFunction;

/**
 * Gives each value an id. A value that comes again usually gets its first id, but that takes an index, which a field of
 * many millions of values would outgrow. So it may get another, and {@link #finish} merges those.
 */
public final class Dictionary {
    public static final int ABSENT = -1;

    /** An index entry is an id, a mark for a text that outdoes its number, and a position. */
    private static final long OUTDOES_NUMBER = 1L << 31;

    private static final int MOST_TO_INDEX_LATE = 1 << 16;

    private final Scratch scratch;
    private final Spool spool;
    private final SymbolIndex numbers;
    private final SymbolIndex texts;
    private final SymbolBuffer stored = new SymbolBuffer();
    private int count;
    private boolean mayRepeat;

    /** While numbers only rise, as keys and times often do, each is new and needs no index. */
    private boolean rising = true;

    private double highest = Double.NEGATIVE_INFINITY;
    private long highestEntry = SymbolIndex.ABSENT;

    public Dictionary(Scratch scratch) {
        this.scratch = scratch;
        spool = new Spool(scratch);
        numbers = new SymbolIndex(scratch);
        texts = new SymbolIndex(scratch);
    }

    /** How many ids were given out. */
    public int count() {
        return count;
    }

    /** Saves building a symbol. Only for a value that the double holds in full, and ABSENT proves nothing. */
    public int find(double number) {
        long entry = entryOf(number);
        return (entry & OUTDOES_NUMBER) == 0 ? id(entry) : ABSENT;
    }

    public int intern(Symbol symbol) {
        return symbol.hasNumber() ? internNumber(symbol) : internText(symbol);
    }

    /** While so many dictionaries are used by turns. */
    public boolean isSlowToSearchFor(Symbol symbol, int dictionaries) {
        return indexOf(symbol).isBeyondCache(dictionaries);
    }

    /** Brings what interning these symbols will read into the processor's cache. Each loop is tight, so its waits overlap. */
    public void prefetch(IntFunction<Symbol> symbols, int size) {
        SymbolIndex[] indexes = new SymbolIndex[size];
        long[] keys = new long[size];
        long[] positions = new long[size];
        for (int i = 0; i < size; i++) {
            Symbol symbol = symbols.apply(i);
            indexes[i] = indexOf(symbol);
            keys[i] = symbol.key();
        }
        for (int i = 0; i < size; i++) {
            positions[i] = indexes[i].touch(keys[i]);
        }
        int found = 0;
        for (int i = 0; i < size; i++) {
            long entry = positions[i] == 0 || indexes[i] == numbers ? SymbolIndex.ABSENT : texts.peek(keys[i]);
            positions[found] = position(entry);
            found += entry == SymbolIndex.ABSENT ? 0 : 1;
        }
        spool.prefetch(positions, found);
    }

    public DistinctSymbols finish(String fieldName) {
        numbers.discard();
        texts.discard();
        Symbols all = Symbols.of(fieldName, spool, count, scratch);
        return mayRepeat ? DistinctSymbols.of(fieldName, all, scratch) : new DistinctSymbols(all, null, false);
    }

    private SymbolIndex indexOf(Symbol symbol) {
        return symbol.hasNumber() ? numbers : texts;
    }

    private int internNumber(Symbol symbol) {
        double number = symbol.number();
        boolean outdoes = SameValue.outdoesNumber(symbol);
        long entry = entryOf(number);
        if (entry != SymbolIndex.ABSENT) {
            boolean same = !(outdoes || (entry & OUTDOES_NUMBER) != 0) || isStoredAt(entry, symbol);
            return same ? id(entry) : appendUnindexed(symbol);
        }
        entry = entry(count, spool.size(), outdoes);
        if (rising) {
            highest = number;
            highestEntry = entry;
        }
        mayRepeat |= entry == SymbolIndex.ABSENT || !(rising || numbers.add(Symbol.keyOf(number), entry));
        return append(symbol);
    }

    private int internText(Symbol symbol) {
        if (texts.declinesNext()) {
            return appendUnindexed(symbol);
        }
        long key = symbol.textHash();
        long entry = texts.get(key);
        if (entry != SymbolIndex.ABSENT) {
            return isStoredAt(entry, symbol) ? id(entry) : appendUnindexed(symbol);
        }
        entry = entry(count, spool.size(), false);
        mayRepeat |= entry == SymbolIndex.ABSENT || !texts.add(key, entry);
        return append(symbol);
    }

    private long entryOf(double number) {
        if (rising) {
            if (number >= highest) {
                return number == highest ? highestEntry : SymbolIndex.ABSENT;
            }
            indexNumbersSoFar();
        }
        return numbers.get(Symbol.keyOf(number));
    }

    private void indexNumbersSoFar() {
        rising = false;
        mayRepeat |= count > MOST_TO_INDEX_LATE;
        SymbolCursor cursor = new SymbolCursor("", spool);
        for (int id = 0; id < Math.min(count, MOST_TO_INDEX_LATE); id++) {
            long position = cursor.nextPosition();
            Symbol symbol = cursor.next();
            if (symbol.hasNumber() && numbers.get(symbol.key()) == SymbolIndex.ABSENT) {
                long entry = entry(id, position, SameValue.outdoesNumber(symbol));
                mayRepeat |= entry == SymbolIndex.ABSENT || !numbers.put(symbol.key(), entry);
            }
        }
    }

    private boolean isStoredAt(long entry, Symbol symbol) {
        long position = position(entry);
        return position + symbol.length() <= spool.size()
                && stored.load(spool, position, symbol.length()).isIdenticalTo(symbol);
    }

    private int appendUnindexed(Symbol symbol) {
        mayRepeat = true;
        return append(symbol);
    }

    private int append(Symbol symbol) {
        symbol.appendTo(spool);
        return count++;
    }

    private static long entry(int id, long position, boolean outdoesNumber) {
        return position >= OUTDOES_NUMBER
                ? SymbolIndex.ABSENT
                : (long) id << Integer.SIZE | (outdoesNumber ? OUTDOES_NUMBER : 0) | position;
    }

    private static long position(long entry) {
        return entry & (OUTDOES_NUMBER - 1);
    }

    private static int id(long entry) {
        return (int) (entry >>> Integer.SIZE);
    }
}
