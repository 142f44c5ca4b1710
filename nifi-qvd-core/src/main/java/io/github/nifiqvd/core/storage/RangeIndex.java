package io.github.nifiqvd.core.storage;

import io.github.nifiqvd.core.Limits;
import org.jspecify.annotations.Nullable;

/** Has a place for every key of a range. */
final class RangeIndex implements LongIndex {
    private static final int PLACES_PER_KEY = 8;

    private final Scratch scratch;
    private final int bound;
    private final long least;
    private final IntArray heads;

    /** Null while no key has two entries. */
    private @Nullable IntArray links;

    RangeIndex(Scratch scratch, int bound, long least, long greatest) {
        this.scratch = scratch;
        this.bound = bound;
        this.least = least;
        heads = new IntArray(scratch, (int) (greatest - least + 1));
    }

    static boolean suits(int keys, long least, long greatest) {
        return least <= greatest
                && Long.compareUnsigned(greatest - least, Math.min((long) PLACES_PER_KEY * keys, Limits.ROWS)) < 0;
    }

    @Override
    public void add(long key, int entry) {
        int place = (int) (key - least);
        if (heads.get(place) != 0) {
            links = links == null ? new IntArray(scratch, bound) : links;
            links.set(entry, heads.get(place));
        }
        heads.set(place, entry + 1);
    }

    @Override
    public int first(long key) {
        return Long.compareUnsigned(key - least, heads.length()) < 0 ? heads.get((int) (key - least)) - 1 : NONE;
    }

    @Override
    public int next(int entry) {
        return links == null ? NONE : links.get(entry) - 1;
    }

    @Override
    public void discard() {
        heads.discard();
        if (links != null) {
            links.discard();
        }
    }
}
