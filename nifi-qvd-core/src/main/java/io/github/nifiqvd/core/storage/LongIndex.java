package io.github.nifiqvd.core.storage;

/** Finds numbered entries by a 64-bit key that several may share. Built by one thread, and then read by any. */
public sealed interface LongIndex permits HashedIndex, RangeIndex {
    int NONE = -1;

    /** Entries are numbered below the bound, and about as many as expected are added. */
    static LongIndex of(Scratch scratch, int bound, int expected) {
        return new HashedIndex(scratch, bound, expected);
    }

    /** The same for keys that are known to lie in a range. It is smaller and quicker if they fill much of that. */
    static LongIndex of(Scratch scratch, int bound, int expected, long least, long greatest) {
        return RangeIndex.suits(expected, least, greatest)
                ? new RangeIndex(scratch, bound, least, greatest)
                : of(scratch, bound, expected);
    }

    void add(long key, int entry);

    int first(long key);

    /** Another entry with this one's key. */
    int next(int entry);

    void discard();
}
