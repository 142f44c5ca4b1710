package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.LongIndex;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.BareInts;
import io.github.nifiqvd.core.symbol.SameValue;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.value.NumberLikeness;
import io.github.nifiqvd.core.value.StoredKind;
import java.util.IntSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** Indexes a change set's few symbols, so that one walk over a stored field's many finds their equals. */
final class SymbolMatcher {
    enum Match {
        /** The stored symbol has the number but is another value, so no other symbol may have that number. */
        CLASH,
        /** The same value in another spelling. It counts only if no stored symbol matches firmly. */
        LOOSE,
        FIRM
    }

    @FunctionalInterface
    interface Listener {
        /** Of equal symbols, only their representative is named. */
        void found(int stored, int representative, Match match);
    }

    /** What the indexes must have room for. */
    private record Survey(int numbers, int texts, IntSummaryStatistics ints) {}

    /** Beside this many times more stored symbols, it pays to sift out first those that cannot match. */
    private static final int FEW = 16;

    /** The index of fewer symbols stays in the processor's cache, and needs no such help. */
    private static final int BEYOND_CACHE = 1 << 17;

    private final Symbols symbols;
    private final Scratch scratch;
    private final StoredKind kind;
    private final boolean keys;

    private final Marks clashes;
    /** Each symbol has two entries, for the buckets below and above its number. */
    private final LongIndex byNumber;

    private final LongIndex byText;
    /** Whether they are all bare ints, as most keys are. */
    private final boolean onlyInts;

    /** How far each symbol is from its representative. Null while each is its own. */
    private @Nullable IntArray shifts;

    private boolean hasNumbers;
    private boolean hasPureTexts;

    /** As keys, a text also equals the number that it spells in the shortest way, and labels do not matter. */
    SymbolMatcher(Symbols symbols, StoredKind kind, boolean keys, Scratch scratch) {
        this.symbols = symbols;
        this.scratch = scratch;
        this.kind = kind;
        this.keys = keys;
        int count = symbols.count();

        clashes = new Marks(scratch, count);
        IntSummaryStatistics bare = new IntSummaryStatistics();
        onlyInts = !kind.isTemporal() && BareInts.forEach(symbols, (value, number) -> bare.accept(value));
        Survey survey = onlyInts ? new Survey(count, 0, bare) : survey();
        int entries = survey.numbers() == 0 ? 0 : Math.multiplyExact(2, count);
        byNumber = survey.ints().getCount() == count && !kind.isTemporal()
                ? LongIndex.of(
                        scratch,
                        entries,
                        count,
                        survey.ints().getMin(),
                        survey.ints().getMax())
                : LongIndex.of(scratch, entries, survey.numbers());
        byText = LongIndex.of(scratch, survey.texts() == 0 ? 0 : count, survey.texts());
        Probe probe = new Probe(false, (number, earlier, match) -> {
            if (match == Match.CLASH) {
                clashes.add(number);
            } else {
                shifts = shifts == null ? new IntArray(scratch, count) : shifts;
                shifts.set(number, earlier - number);
            }
        });
        if (onlyInts) {
            BareInts.forEach(symbols, (value, number) -> {
                probe.matchInt(value, number);
                byNumber.add(value, 2 * number);
            });
            hasNumbers = count > 0;
        } else {
            symbols.forEach((symbol, number) -> {
                probe.visit(symbol, number);
                add(symbol, number, probe.likeness);
            });
        }
    }

    /** The first of the symbols that equal this one. */
    int representative(int number) {
        return shifts == null ? number : number + shifts.get(number);
    }

    /** Whether an earlier symbol has this one's number and is another value. */
    boolean clashes(int number) {
        return clashes.has(number);
    }

    /** Any number of threads may match at once. A match may be named twice. */
    void match(Symbols stored, Listener listener) {
        Probe probe = new Probe(true, listener);
        if (probe.matchesAsInts(stored)) {
            return;
        }
        if (symbols.count() < BEYOND_CACHE || stored.count() / FEW <= symbols.count()) {
            stored.forEach(probe);
            return;
        }
        Marks candidates = probe.sift(stored);
        Symbols.Reader reader = stored.reader();
        candidates.forEach(number -> probe.visit(reader.get(number), number));
        candidates.discard();
    }

    void discard() {
        if (shifts != null) {
            shifts.discard();
        }
        byNumber.discard();
        byText.discard();
    }

    private Survey survey() {
        int[] numbers = {0};
        int[] texts = {0};
        IntSummaryStatistics ints = new IntSummaryStatistics();
        symbols.forEach((symbol, number) -> {
            numbers[0] += isIndexedByNumber(symbol) ? 1 : 0;
            texts[0] += isIndexedByText(symbol) ? 1 : 0;
            if (symbol.isInt()) {
                ints.accept((int) symbol.number());
            }
        });
        return new Survey(numbers[0], texts[0], ints);
    }

    private void add(Symbol symbol, int number, NumberLikeness likeness) {
        if (isIndexedByText(symbol)) {
            byText.add(symbol.textHash(), number);
            hasPureTexts |= !symbol.hasNumber();
        }
        if (isIndexedByNumber(symbol)) {
            double value = numberOf(symbol);
            long below = likeness.bucket(value - likeness.noise(value));
            long above = likeness.bucket(value + likeness.noise(value));
            byNumber.add(below, 2 * number);
            if (above != below) {
                byNumber.add(above, 2 * number + 1);
            }
            hasNumbers = true;
        }
    }

    private boolean isIndexedByNumber(Symbol symbol) {
        return symbol.hasNumber() || !Double.isNaN(numberOf(symbol));
    }

    private boolean isIndexedByText(Symbol symbol) {
        return symbol.hasText() && (keys || !symbol.hasNumber());
    }

    private double numberOf(Symbol symbol) {
        return symbol.hasNumber() ? symbol.number() : keys ? NumberLikeness.shortestNumber(symbol) : Double.NaN;
    }

    private final class Probe implements Symbols.Visitor {
        private final NumberLikeness likeness = new NumberLikeness(kind);
        private final Symbols.Reader own = symbols.reader();
        private final boolean allowsNoise;
        private final Listener listener;
        /** Whether a stored symbol can match only one of ours. */
        private final boolean mayGuess;

        private int expected = LongIndex.NONE;

        Probe(boolean allowsNoise, Listener listener) {
            this.allowsNoise = allowsNoise;
            this.listener = listener;
            mayGuess = allowsNoise && clashes.count() == 0 && !(hasNumbers && hasPureTexts);
        }

        @Override
        public void visit(Symbol symbol, int number) {
            if (onlyInts && symbol.isInt() && !symbol.hasText()) {
                matchInt((int) symbol.number(), number);
            } else {
                guessOrLookUp(symbol, number);
            }
        }

        boolean matchesAsInts(Symbols stored) {
            return onlyInts && BareInts.forEach(stored, this::matchInt);
        }

        /** The stored symbols for which a look-up would find anything. */
        Marks sift(Symbols stored) {
            Marks candidates = new Marks(scratch, stored.count());
            Sieve texts = new Sieve(byText, candidates);
            Sieve numbers = new Sieve(byNumber, candidates);
            stored.forEach((symbol, number) -> {
                if (mayMatchByText(symbol)) {
                    texts.add(symbol.textHash(), number);
                }
                if (hasNumbers && (symbol.hasNumber() || keys)) {
                    numbers.add(likeness.bucket(numberOf(symbol)), number);
                }
            });
            texts.flush();
            numbers.flush();
            return candidates;
        }

        private boolean mayMatchByText(Symbol stored) {
            return !stored.hasNumber() || (hasPureTexts && stored.hasText());
        }

        /** An int is its own bucket, and two bare ones need no comparing. */
        private void matchInt(int value, int number) {
            int entry = byNumber.first(value);
            if (entry != LongIndex.NONE) {
                listener.found(number, representative(entry / 2), Match.FIRM);
            }
        }

        private void guessOrLookUp(Symbol symbol, int number) {
            // A full read mostly has the stored order, and then the symbol after the last match saves a lookup.
            int guess = expected;
            expected = LongIndex.NONE;
            if (guess != LongIndex.NONE
                    && guess < symbols.count()
                    && own.get(guess).isIdenticalTo(symbol)) {
                report(number, guess, Match.FIRM);
            } else {
                lookUp(symbol, number);
            }
        }

        private void report(int number, int ownNumber, Match match) {
            listener.found(number, representative(ownNumber), match);
            if (match == Match.FIRM && mayGuess) {
                expected = ownNumber + 1;
            }
        }

        private void lookUp(Symbol symbol, int number) {
            boolean found = false;
            if (mayMatchByText(symbol)) {
                int entry = byText.first(symbol.textHash());
                found = entry != LongIndex.NONE && matchText(symbol, number, entry);
            }
            if (hasNumbers && (symbol.hasNumber() || (keys && !found))) {
                double value = numberOf(symbol);
                int entry = byNumber.first(likeness.bucket(value));
                if (entry != LongIndex.NONE) {
                    matchNumber(symbol, number, value, entry, found && keys);
                }
            }
        }

        private boolean matchText(Symbol symbol, int number, int first) {
            for (int entry = first; entry != LongIndex.NONE; entry = byText.next(entry)) {
                Symbol candidate = own.get(entry);
                if (candidate.hasSameText(symbol) && !(candidate.hasNumber() && symbol.hasNumber())) {
                    boolean firm = keys || !symbol.hasNumber();
                    report(number, entry, firm ? Match.FIRM : Match.LOOSE);
                    return true;
                }
            }
            return false;
        }

        /** A stored key is taken once it has matched by text: it cannot be two keys. */
        private void matchNumber(Symbol symbol, int number, double value, int first, boolean taken) {
            int near = LongIndex.NONE;
            boolean same = false;
            for (int entry = first; entry != LongIndex.NONE; entry = byNumber.next(entry)) {
                Symbol candidate = own.get(entry / 2);
                boolean bothNumbers = candidate.hasNumber() && symbol.hasNumber();
                if (Symbol.keyOf(numberOf(candidate)) == Symbol.keyOf(value) && (bothNumbers || !Double.isNaN(value))) {
                    Match match = taken ? Match.CLASH : compare(candidate, symbol);
                    if (match != Match.CLASH || bothNumbers) {
                        report(number, entry / 2, match);
                    }
                    same |= match != Match.CLASH;
                } else if (allowsNoise && bothNumbers && likeness.differByNoise(candidate, symbol)) {
                    near = entry / 2;
                }
            }
            if (near != LongIndex.NONE && !same && !taken) {
                report(number, near, Match.LOOSE);
            }
        }

        /** For two symbols with one number. */
        private Match compare(Symbol candidate, Symbol other) {
            if (!candidate.hasNumber() || !other.hasNumber()) {
                return SameValue.outdoesNumber(candidate) || SameValue.outdoesNumber(other) ? Match.CLASH : Match.LOOSE;
            }
            if (candidate.hasSameText(other)) {
                return Match.FIRM;
            }
            boolean relabels = !keys && candidate.hasText() && (likeness.isLabel(candidate) || likeness.isLabel(other));
            if (relabels || !SameValue.test(candidate, other)) {
                return Match.CLASH;
            }
            return candidate.hasText() && other.hasText() ? Match.LOOSE : Match.FIRM;
        }
    }
}
