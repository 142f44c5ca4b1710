package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.LongIndex;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;

/** Finds the copies of symbols among stored ones that are in much the same order. It may miss any. For one thread. */
final class Follower {
    static final int LOST = LongIndex.NONE;

    /** How many stored symbols are tried, and for how many misses in a row. */
    private static final int REACH = 4;

    /** One stored symbol in so many is indexed, to find the trail again. */
    private static final int LANDMARK = 64;

    private final int count;
    private final LongIndex landmarks;
    private final Symbols.Reader reader;
    private int expected;
    private int misses;

    Follower(Symbols stored, Scratch scratch) {
        count = stored.count();
        int bound = Math.ceilDiv(count, LANDMARK);
        landmarks = LongIndex.of(scratch, bound, bound);
        stored.forEach((symbol, number) -> {
            if (number % LANDMARK == 0) {
                landmarks.add(symbol.key(), number / LANDMARK);
            }
        });
        reader = stored.reader();
    }

    /** The number of a stored symbol with the same bytes, or LOST. */
    int find(Symbol symbol) {
        for (int ahead = 0; misses < REACH && ahead < Math.min(REACH, count - expected); ahead++) {
            if (reader.get(expected + ahead).isIdenticalTo(symbol)) {
                return found(expected + ahead);
            }
        }
        int landmark = landmarks.first(symbol.key());
        if (landmark != LongIndex.NONE && reader.get(landmark * LANDMARK).isIdenticalTo(symbol)) {
            return found(landmark * LANDMARK);
        }
        misses++;
        return LOST;
    }

    void discard() {
        landmarks.discard();
    }

    private int found(int number) {
        expected = number + 1;
        misses = 0;
        return number;
    }
}
