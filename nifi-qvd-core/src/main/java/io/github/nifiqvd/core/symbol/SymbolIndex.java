package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.Scratch;

/**
 * Remembers where recent symbols are, by key. It may forget or decline any of them: it stops growing at the heap's
 * budget, and it rests while values hardly ever repeat.
 */
final class SymbolIndex {
    static final long ABSENT = -1;

    private static final int MOST_ENTRIES = 1 << 20;
    private static final int CACHED_ENTRIES = 1 << 14;
    private static final int UNBUDGETED_ENTRIES = 32;
    private static final int BYTES_PER_ENTRY = 4 * Long.BYTES;
    private static final int TRIAL = 1 << 15;
    private static final int LONGEST_REST = 64 * TRIAL;

    private final Scratch scratch;

    /** A key and then its value plus one, side by side so that a lookup touches one cache line. */
    private long[] slots = new long[8];

    private int size;
    private long reserved;
    private boolean full;
    private int hits;
    private int misses;
    private int rest;
    private int nextRest = 4 * TRIAL;

    SymbolIndex(Scratch scratch) {
        this.scratch = scratch;
    }

    long get(long key) {
        if (rest > 0) {
            return ABSENT;
        }
        long value = peek(key);
        hits += value == ABSENT ? 0 : 1;
        return value;
    }

    /** The same, without counting as a use. */
    long peek(long key) {
        return slots[slot(slots, key) + 1] - 1;
    }

    /** What lies where the search for a key starts. Only the loading matters. */
    long touch(long key) {
        return slots[home(slots, key) + 1];
    }

    boolean isBeyondCache(int indexes) {
        return (long) size * indexes >= CACHED_ENTRIES && rest == 0;
    }

    /** Counts one more value that a rest lets pass, so that not even its key is needed. */
    boolean declinesNext() {
        boolean resting = rest > 0;
        rest -= resting ? 1 : 0;
        return resting;
    }

    /** For a key that was just found absent. Returns whether it will be remembered. */
    boolean add(long key, long value) {
        if (declinesNext()) {
            return false;
        }
        boolean added = put(key, value);
        if (++misses == TRIAL) {
            // With fewer hits than this, the field has more distinct values than the index could ever hold.
            if (Integer.toUnsignedLong(hits) < (long) TRIAL * size / (4 * MOST_ENTRIES)) {
                rest = nextRest;
                nextRest = Math.min(2 * nextRest, LONGEST_REST);
            }
            hits = 0;
            misses = 0;
        }
        return added;
    }

    boolean put(long key, long value) {
        if (size == slots.length / 4 && !grow()) {
            return false;
        }
        int slot = slot(slots, key);
        slots[slot] = key;
        slots[slot + 1] = value + 1;
        size++;
        return true;
    }

    void discard() {
        scratch.release(reserved);
        reserved = 0;
        slots = new long[8];
        size = 0;
    }

    private boolean grow() {
        long more = size < UNBUDGETED_ENTRIES ? 0 : (long) size * BYTES_PER_ENTRY;
        full = full || size == MOST_ENTRIES || (more > 0 && !scratch.reserve(more));
        if (full) {
            return false;
        }
        reserved += more;
        long[] grown = new long[2 * slots.length];
        for (int from = 0; from < slots.length; from += 2) {
            if (slots[from + 1] != 0) {
                int to = slot(grown, slots[from]);
                grown[to] = slots[from];
                grown[to + 1] = slots[from + 1];
            }
        }
        slots = grown;
        return true;
    }

    private static int home(long[] slots, long key) {
        int mask = slots.length - 2;
        return (int) (((key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask)) & mask;
    }

    private static int slot(long[] slots, long key) {
        int mask = slots.length - 2;
        int slot = home(slots, key);
        while (slots[slot] != key && slots[slot + 1] != 0) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }
}
