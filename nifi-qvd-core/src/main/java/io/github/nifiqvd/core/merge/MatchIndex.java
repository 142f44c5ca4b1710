package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.storage.LongIndex;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.BareInts;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.value.NumberLikeness;
import io.github.nifiqvd.core.value.StoredKind;
import java.util.IntSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** Where a {@link SymbolMatcher} finds its symbols: by number, with room for noise, and by text. */
final class MatchIndex {
    private static final int MOST_BITS_PER_INT = 1 << 9;

    private final StoredKind kind;
    private final boolean keys;
    private final boolean onlyInts;
    private final int leastInt;
    private final int greatestInt;

    /** Bare ints, from the least on. Stored keys mostly rise, so they pass through this in order. */
    private final @Nullable Marks presentInts;

    /** Each symbol has two entries, for the buckets below and above its number. */
    private final LongIndex byNumber;

    private final LongIndex byText;
    private int numbers;
    private int texts;
    private boolean hasNumbers;
    private boolean hasPureTexts;

    /** Has room for the symbols, and none of them yet. */
    MatchIndex(Symbols symbols, StoredKind kind, boolean keys, Scratch scratch) {
        this.kind = kind;
        this.keys = keys;
        int count = symbols.count();
        IntSummaryStatistics bare = new IntSummaryStatistics();
        onlyInts = !kind.isTemporal() && BareInts.forEach(symbols, (value, _) -> bare.accept(value));
        IntSummaryStatistics ints = onlyInts ? bare : survey(symbols);
        leastInt = ints.getMin();
        greatestInt = ints.getMax();
        long span = (long) greatestInt - leastInt;
        presentInts = onlyInts && count > 0 && span < Math.min((long) MOST_BITS_PER_INT * count, Limits.ROWS)
                ? new Marks(scratch, (int) span + 1)
                : null;
        int entries = Math.multiplyExact(2, count);
        byNumber = ints.getCount() == count && !kind.isTemporal()
                ? LongIndex.of(scratch, entries, count, ints.getMin(), ints.getMax())
                : LongIndex.of(scratch, numbers == 0 ? 0 : entries, numbers);
        byText = LongIndex.of(scratch, texts == 0 ? 0 : count, texts);
    }

    /** Whether the symbols are all bare ints, as most keys are. */
    boolean hasOnlyInts() {
        return onlyInts;
    }

    boolean isMixed() {
        return hasNumbers && hasPureTexts;
    }

    LongIndex byNumber() {
        return byNumber;
    }

    LongIndex byText() {
        return byText;
    }

    /** An int is its own bucket. */
    void addInt(int value, int number) {
        byNumber.add(value, 2 * number);
        if (presentInts != null) {
            presentInts.add(value - leastInt);
        }
        hasNumbers = true;
    }

    void add(Symbol symbol, int number, NumberLikeness likeness) {
        if (isIndexedByText(symbol)) {
            byText.add(symbol.textHash(), number);
            hasPureTexts |= !symbol.hasNumber();
        }
        double value = numberOf(symbol);
        if (isIndexedByNumber(symbol, value)) {
            long below = likeness.bucket(value - likeness.noise(value));
            long above = likeness.bucket(value + likeness.noise(value));
            byNumber.add(below, 2 * number);
            if (above != below) {
                byNumber.add(above, 2 * number + 1);
            }
            hasNumbers = true;
        }
    }

    /** Only while the symbols are all bare ints. */
    boolean mayMatchInt(int value) {
        return value >= leastInt && value <= greatestInt && (presentInts == null || presentInts.has(value - leastInt));
    }

    boolean mayMatchByText(Symbol other) {
        return !other.hasNumber() || (hasPureTexts && other.hasText());
    }

    boolean mayMatchByNumber(Symbol other) {
        return hasNumbers && (other.hasNumber() || keys);
    }

    /** The stored symbols for which a look-up would find anything. */
    Marks sift(Symbols stored, Scratch scratch) {
        NumberLikeness likeness = new NumberLikeness(kind);
        Marks candidates = new Marks(scratch, stored.count());
        Sieve ofTexts = new Sieve(byText, candidates);
        Sieve ofNumbers = new Sieve(byNumber, candidates);
        stored.forEach((symbol, number) -> {
            if (mayMatchByText(symbol)) {
                ofTexts.add(symbol.textHash(), number);
            }
            if (mayMatchByNumber(symbol)) {
                ofNumbers.add(likeness.bucket(numberOf(symbol)), number);
            }
        });
        ofTexts.flush();
        ofNumbers.flush();
        return candidates;
    }

    /** NaN for a text, unless it is a key that spells a number. */
    double numberOf(Symbol symbol) {
        return symbol.hasNumber() ? symbol.number() : keys ? NumberLikeness.shortestNumber(symbol) : Double.NaN;
    }

    void discard() {
        byNumber.discard();
        byText.discard();
        if (presentInts != null) {
            presentInts.discard();
        }
    }

    /** Counts what each index will get, and returns the range of the ints. */
    private IntSummaryStatistics survey(Symbols symbols) {
        IntSummaryStatistics ints = new IntSummaryStatistics();
        symbols.forEach((symbol, _) -> {
            numbers += isIndexedByNumber(symbol, numberOf(symbol)) ? 1 : 0;
            texts += isIndexedByText(symbol) ? 1 : 0;
            if (symbol.isInt()) {
                ints.accept((int) symbol.number());
            }
        });
        return ints;
    }

    private static boolean isIndexedByNumber(Symbol symbol, double value) {
        return symbol.hasNumber() || !Double.isNaN(value);
    }

    private boolean isIndexedByText(Symbol symbol) {
        return symbol.hasText() && (keys || !symbol.hasNumber());
    }
}
