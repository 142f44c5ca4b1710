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

    /** Stored symbols that outnumber ours by this factor are sifted first, since few of them can match. */
    private static final int OUTNUMBERED = 16;

    /** The index of fewer symbols stays in the processor's cache, and needs no such help. */
    private static final int BEYOND_CACHE = 1 << 17;

    private final Symbols symbols;
    private final Scratch scratch;
    private final StoredKind kind;
    private final boolean keys;

    private final Marks clashes;
    private final MatchIndex index;

    /** How far each symbol is from its representative. Null while each is its own. */
    private @Nullable IntArray shifts;

    /** As keys, a text also equals the number that it spells in the shortest way, and labels do not matter. */
    SymbolMatcher(Symbols symbols, StoredKind kind, boolean keys, Scratch scratch) {
        this.symbols = symbols;
        this.scratch = scratch;
        this.kind = kind;
        this.keys = keys;
        int count = symbols.count();

        clashes = new Marks(scratch, count);
        index = new MatchIndex(symbols, kind, keys, scratch);
        Probe probe = new Probe(false, (number, earlier, match) -> {
            if (match == Match.CLASH) {
                clashes.add(number);
            } else {
                shifts = shifts == null ? new IntArray(scratch, count) : shifts;
                shifts.set(number, earlier - number);
            }
        });
        if (index.hasOnlyInts()) {
            BareInts.forEach(symbols, (value, number) -> {
                probe.matchInt(value, number);
                index.addInt(value, number);
            });

        } else {
            symbols.forEach((symbol, number) -> {
                probe.visit(symbol, number);
                index.add(symbol, number, probe.likeness);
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
        if (symbols.count() < BEYOND_CACHE || stored.count() / OUTNUMBERED <= symbols.count()) {
            stored.forEach(probe);
            return;
        }
        Marks candidates = index.sift(stored, scratch);
        Symbols.Reader reader = stored.reader();
        candidates.forEach(number -> probe.visit(reader.get(number), number));
        candidates.discard();
    }

    void discard() {
        if (shifts != null) {
            shifts.discard();
        }
        index.discard();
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
            mayGuess = allowsNoise && clashes.count() == 0 && !index.isMixed();
        }

        @Override
        public void visit(Symbol symbol, int number) {
            if (index.hasOnlyInts() && symbol.isInt() && !symbol.hasText()) {
                matchInt((int) symbol.number(), number);
            } else {
                guessOrLookUp(symbol, number);
            }
        }

        boolean matchesAsInts(Symbols stored) {
            return index.hasOnlyInts() && BareInts.forEachBlock(stored, this::matchInts);
        }

        private void matchInts(int[] values, int count, int firstNumber) {
            for (int i = 0; i < count; i++) {
                if (index.mayMatchInt(values[i])) {
                    matchInt(values[i], firstNumber + i);
                }
            }
        }

        /** Two bare ints need no comparing. */
        private void matchInt(int value, int number) {
            int entry = index.byNumber().first(value);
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
            if (index.mayMatchByText(symbol)) {
                int entry = index.byText().first(symbol.textHash());
                found = entry != LongIndex.NONE && matchText(symbol, number, entry);
            }
            if (index.mayMatchByNumber(symbol) && (symbol.hasNumber() || !found)) {
                double value = index.numberOf(symbol);
                int entry = index.byNumber().first(likeness.bucket(value));
                if (entry != LongIndex.NONE) {
                    matchNumber(symbol, number, value, entry, found && keys);
                }
            }
        }

        private boolean matchText(Symbol symbol, int number, int first) {
            for (int entry = first;
                    entry != LongIndex.NONE;
                    entry = index.byText().next(entry)) {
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
            for (int entry = first;
                    entry != LongIndex.NONE;
                    entry = index.byNumber().next(entry)) {
                Symbol candidate = own.get(entry / 2);
                boolean bothNumbers = candidate.hasNumber() && symbol.hasNumber();
                if (Symbol.keyOf(index.numberOf(candidate)) == Symbol.keyOf(value)
                        && (bothNumbers || !Double.isNaN(value))) {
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
