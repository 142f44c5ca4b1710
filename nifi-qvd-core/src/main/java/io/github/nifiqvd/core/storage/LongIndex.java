package io.github.nifiqvd.core.storage;

import org.jspecify.annotations.Nullable;

/** Finds numbered entries by a 64-bit key that several may share. Built by one thread, and then read by any. */
public final class LongIndex {
    public static final int NONE = -1;

    /** Most lookups find nothing, and a filter that fits the processor's cache tells them so. */
    private static final int MOST_FILTERED = 1 << 20;

    private static final int FILTER_BITS_PER_BUCKET = 5;

    private final IntArray keys;
    private final IntArray heads;
    private final IntArray links;
    private final @Nullable IntArray filter;
    private final int shift;

    /** Entries are numbered below the bound, and about as many as expected are added. */
    public LongIndex(Scratch scratch, int bound, int expected) {
        int bits = Math.clamp(Integer.SIZE - Integer.numberOfLeadingZeros(expected), 1, Integer.SIZE - 2);
        shift = Long.SIZE - bits;
        keys = new IntArray(scratch, Math.multiplyExact(2, bound));
        links = new IntArray(scratch, bound);
        heads = new IntArray(scratch, 1 << bits);
        filter = expected <= MOST_FILTERED ? new IntArray(scratch, 1 << bits) : null;
    }

    public void add(long key, int entry) {
        long hash = hash(key);
        int bucket = (int) (hash >>> shift);
        keys.setLong(entry, key);
        links.set(entry, heads.get(bucket));
        heads.set(bucket, entry + 1);
        if (filter != null) {
            filter.set(bucket, filter.get(bucket) | filterBit(hash));
        }
    }

    public int first(long key) {
        long hash = hash(key);
        int bucket = (int) (hash >>> shift);
        if (filter != null && (filter.get(bucket) & filterBit(hash)) == 0) {
            return NONE;
        }
        return search(heads.get(bucket) - 1, key);
    }

    /** Another entry with this one's key. */
    public int next(int entry) {
        return search(links.get(entry) - 1, keys.getLong(entry));
    }

    public void discard() {
        keys.discard();
        heads.discard();
        links.discard();
        if (filter != null) {
            filter.discard();
        }
    }

    private int search(int start, long key) {
        int entry = start;
        while (entry != NONE && keys.getLong(entry) != key) {
            entry = links.get(entry) - 1;
        }
        return entry;
    }

    private int filterBit(long hash) {
        return 1 << (int) (hash >>> (shift - FILTER_BITS_PER_BUCKET));
    }

    private static long hash(long key) {
        return (key ^ key >>> 29) * 0x9E3779B97F4A7C15L;
    }
}
