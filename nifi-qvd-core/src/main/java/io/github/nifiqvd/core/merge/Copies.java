package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.Duplicates;
import io.github.nifiqvd.core.symbol.Symbols;

/**
 * Pairs arriving symbols with stored ones of the same bytes. When the whole table arrives again that is nearly all of
 * them, and an index of millions would be slow. So the two are walked side by side or, if their
 * orders differ, sorted into buckets.
 */
final class Copies {
    private static final int MANY = 1 << 16;
    private static final int STORED_PER_ARRIVING = 8;

    private final Symbols arriving;
    private final IntArray numbers;
    private final Marks copied;
    private final Scratch scratch;

    /** Gives each arriving symbol that is a copy its stored number. */
    Copies(Symbols stored, Symbols arriving, IntArray numbers, Scratch scratch) {
        this.arriving = arriving;
        this.numbers = numbers;
        this.scratch = scratch;
        copied = new Marks(scratch, arriving.count());
        Follower follower = new Follower(stored, scratch);
        arriving.forEach((symbol, number) -> pair(number, follower.find(symbol)));
        follower.discard();
        if (areLikely(stored.count(), arriving.count() - copied.count())) {
            pairInBuckets(stored);
        }
    }

    static boolean areLikely(int stored, int arriving) {
        return Math.min(stored, arriving) >= Math.max(MANY, stored / STORED_PER_ARRIVING);
    }

    private void pairInBuckets(Symbols stored) {
        int count = arriving.count();
        new Duplicates(arriving.followedBy(stored), scratch).forEach((number, symbol, firstNumber, first) -> {
            if (number >= count && firstNumber < count && symbol.isIdenticalTo(first)) {
                pair(firstNumber, number - count);
            }
        });
    }

    private void pair(int arrivingNumber, int storedNumber) {
        if (storedNumber != Follower.LOST) {
            numbers.set(arrivingNumber, storedNumber);
            copied.add(arrivingNumber);
        }
    }

    boolean has(int arrivingNumber) {
        return copied.has(arrivingNumber);
    }

    /** The arriving symbols that are no copies, in their order. */
    Symbols rest(String fieldName) {
        Spool spool = new Spool(scratch);
        Symbols.Reader reader = arriving.reader();
        for (int number = 0; number < arriving.count(); number++) {
            if (!copied.has(number)) {
                reader.get(number).appendTo(spool);
            }
        }
        return Symbols.of(fieldName, spool, arriving.count() - copied.count(), scratch);
    }
}
