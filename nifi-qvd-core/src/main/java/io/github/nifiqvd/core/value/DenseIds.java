package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.storage.Scratch;

/**
 * The ids of whole numbers that repeat and lie close together, as keys, amounts in cents and days do. An array by value
 * is a tenth the size of a hash table, and so stays in the processor's cache.
 */
final class DenseIds {
    private static final int MOST = 1 << 22;
    /** Each repeat earns this many places, so a unique or a small field gets none. */
    private static final int PLACES_PER_REPEAT = 1 << 10;

    private static final int REPEATS_BEFORE_START = 1 << 9;
    private static final int NO_UNIT = Integer.MIN_VALUE;

    private final Scratch scratch;
    private int[] ids = {};
    private long base;
    private int unit = NO_UNIT;
    private int highestId = -1;
    private long repeats;

    DenseIds(Scratch scratch) {
        this.scratch = scratch;
    }

    /** Negative if it is not known. The unit says what is counted, and only that of the first numbers is kept. */
    int find(long number, int numberUnit) {
        long place = number - base;
        return numberUnit == unit && place >= 0 && place < ids.length ? ids[(int) place] - 1 : -1;
    }

    /** Returns the id. The number must be far from overflowing. */
    int add(long number, int numberUnit, int id) {
        if (id > highestId) {
            highestId = id;
        } else if (++repeats == REPEATS_BEFORE_START) {
            unit = numberUnit;
            base = number;
        }
        if (numberUnit == unit && ((number >= base && number < base + ids.length) || growTo(number))) {
            ids[(int) (number - base)] = id + 1;
        }
        return id;
    }

    void discard() {
        scratch.release((long) Integer.BYTES * ids.length);
        ids = new int[0];
    }

    private boolean growTo(long number) {
        long span = Math.max(number + 1, base + ids.length) - Math.min(number, base);
        long length = Math.max(span, ids.length + ids.length / 2);
        if (length > Math.min(MOST, repeats * PLACES_PER_REPEAT)
                || !scratch.reserve(Integer.BYTES * (length - ids.length))) {
            return false;
        }
        int below = number < base ? (int) length - ids.length : 0;
        int[] grown = new int[(int) length];
        System.arraycopy(ids, 0, grown, below, ids.length);
        ids = grown;
        base -= below;
        return true;
    }
}
