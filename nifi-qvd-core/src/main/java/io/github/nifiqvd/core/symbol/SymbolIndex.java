package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.Scratch;

/**
 * Remembers where recent symbols are, by key. It may forget or decline any of them: it stops growing at the heap's
 * budget, and it rests while values hardly ever repeat.
 */
final class SymbolIndex {
    static final long ABSENT = -1;

    private static final int MOST_ENTRIES = 1 << 20;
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
    private double floor = Double.NaN;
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
        long value = slots[slot(slots, key) + 1] - 1;
        hits += value == ABSENT ? 0 : 1;
        return value;
    }

    /** For a key that was just found absent. Returns whether it will be remembered. */
    boolean add(long key, long value) {
        if (rest > 0) {
            rest--;
            return false;
        }
        boolean added = put(key, value);
        if (++misses == TRIAL) {
            // With fewer hits than this, the field has more distinct values than the index could ever hold.
            if (size >= TRIAL && Integer.toUnsignedLong(hits) < (long) TRIAL * size / (4 * MOST_ENTRIES)) {
                rest = nextRest;
                nextRest = Math.min(2 * nextRest, LONGEST_REST);
            }
            hits = 0;
            misses = 0;
        }
        return added;
    }

    boolean put(long key, long value) {
        if (size == slots.length / 4 && !dropBelowFloor() && !grow()) {
            return false;
        }
        int slot = slot(slots, key);
        slots[slot] = key;
        slots[slot + 1] = value + 1;
        size++;
        return true;
    }

    /** For an index whose keys are numbers. They go when it needs the room. */
    void forgetNumbersBelow(double number) {
        floor = number;
    }

    void discard() {
        scratch.release(reserved);
        reserved = 0;
        slots = new long[8];
        size = 0;
    }

    private boolean dropBelowFloor() {
        if (full || Double.isNaN(floor)) {
            return false;
        }
        int kept = 0;
        for (int slot = 0; slot < slots.length; slot += 2) {
            kept += isKept(slot);
        }
        if (kept > size / 4) {
            return false;
        }
        rebuild(slots.length);
        return true;
    }

    /** 1 or 0, without a branch that the processor could not predict. */
    private int isKept(int slot) {
        return (slots[slot + 1] != 0 ? 1 : 0) & (Double.longBitsToDouble(slots[slot]) < floor ? 0 : 1);
    }

    private boolean grow() {
        long more = size < UNBUDGETED_ENTRIES ? 0 : (long) size * BYTES_PER_ENTRY;
        full = full || size == MOST_ENTRIES || (more > 0 && !scratch.reserve(more));
        if (full) {
            return false;
        }
        reserved += more;
        rebuild(2 * slots.length);
        return true;
    }

    private void rebuild(int length) {
        long[] rebuilt = new long[length];
        size = 0;
        for (int from = 0; from < slots.length; from += 2) {
            if (isKept(from) != 0) {
                int to = slot(rebuilt, slots[from]);
                rebuilt[to] = slots[from];
                rebuilt[to + 1] = slots[from + 1];
                size++;
            }
        }
        slots = rebuilt;
    }

    private static int slot(long[] slots, long key) {
        int mask = slots.length - 2;
        int slot = (int) (((key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask)) & mask;
        while (slots[slot] != key && slots[slot + 1] != 0) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }
}
