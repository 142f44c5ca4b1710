package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.Duplicates;
import io.github.nifiqvd.core.symbol.Symbols;

/**
 * Pairs arriving symbols with stored ones of the same bytes. When the whole table arrives again that is nearly all of
 * them, and sorting both into buckets is much quicker than an index of millions.
 */
final class Copies {
    private static final int MANY = 1 << 16;
    private static final int STORED_PER_ARRIVING = 8;

    private final Symbols arriving;
    private final Marks copied;
    private final Scratch scratch;

    /** Gives each arriving symbol that is a copy its stored number. */
    Copies(Symbols stored, Symbols arriving, IntArray numbers, Scratch scratch) {
        this.arriving = arriving;
        this.scratch = scratch;
        int count = arriving.count();
        copied = new Marks(scratch, count);
        new Duplicates(arriving.followedBy(stored), scratch).forEach((number, symbol, firstNumber, first) -> {
            if (number >= count && firstNumber < count && symbol.isIdenticalTo(first)) {
                numbers.set(firstNumber, number - count);
                copied.add(firstNumber);
            }
        });
    }

    static boolean areLikely(Symbols stored, Symbols arriving) {
        return Math.min(stored.count(), arriving.count()) >= Math.max(MANY, stored.count() / STORED_PER_ARRIVING);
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
