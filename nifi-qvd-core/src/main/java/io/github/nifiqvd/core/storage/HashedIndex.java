package io.github.nifiqvd.core.storage;

import org.jspecify.annotations.Nullable;

/** Chains the entries of each bucket. */
final class HashedIndex implements LongIndex {

    /** Most lookups find nothing, and a filter that fits the processor's cache tells them so. */
    private static final int MOST_FILTERED = 1 << 20;

    private static final int BITS_TO_CHOOSE_A_BIT = 5;

    private static final int NEIGHBOUR_BITS = 6;

    private final IntArray keys;
    private final IntArray heads;
    private final IntArray links;
    private final @Nullable IntArray filter;
    private final int shift;

    HashedIndex(Scratch scratch, int bound, int expected) {
        int bits = Math.clamp(Integer.SIZE - Integer.numberOfLeadingZeros(expected), 1, Integer.SIZE - 2);
        shift = Long.SIZE - bits;
        keys = new IntArray(scratch, Math.multiplyExact(2, bound));
        links = new IntArray(scratch, bound);
        heads = new IntArray(scratch, 1 << bits);
        filter = expected <= MOST_FILTERED ? new IntArray(scratch, 1 << bits) : null;
    }

    @Override
    public void add(long key, int entry) {
        long hash = hash(key);
        int bucket = bucket(key, hash);
        keys.setLong(entry, key);
        links.set(entry, heads.get(bucket));
        heads.set(bucket, entry + 1);
        if (filter != null) {
            filter.set(bucket, filter.get(bucket) | filterBits(hash));
        }
    }

    @Override
    public int first(long key) {
        long hash = hash(key);
        int bucket = bucket(key, hash);
        if (filter != null && (~filter.get(bucket) & filterBits(hash)) != 0) {
            return NONE;
        }
        return search(heads.get(bucket) - 1, key);
    }

    @Override
    public int next(int entry) {
        return search(links.get(entry) - 1, keys.getLong(entry));
    }

    @Override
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

    /** Two of the bucket's 32. */
    private int filterBits(long hash) {
        int rest = (int) (hash >>> (shift - 2 * BITS_TO_CHOOSE_A_BIT));
        return (1 << rest) | (1 << (rest >>> BITS_TO_CHOOSE_A_BIT));
    }

    /** Consecutive keys get consecutive buckets, so a walk over rising keys stays in the processor's cache. */
    private int bucket(long key, long hash) {
        return ((int) (hash >>> shift) + ((int) key & ((1 << NEIGHBOUR_BITS) - 1))) & (heads.length() - 1);
    }

    private static long hash(long key) {
        long group = key >>> NEIGHBOUR_BITS;
        return (group ^ (group >>> 29)) * 0x9E3779B97F4A7C15L;
    }
}
