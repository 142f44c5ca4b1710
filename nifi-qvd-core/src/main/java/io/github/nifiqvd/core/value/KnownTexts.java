package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.storage.Scratch;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * The ids of a field's texts while they are few and short, which saves encoding and interpreting them again. A text's
 * characters lie beside its id, so a lookup touches one cache line.
 */
final class KnownTexts {
    private static final int TEXTS_BEFORE_START = 256;
    private static final int MOST = 4096;
    /** Three words of characters, and then the id plus one. */
    private static final int SLOT = 4;

    private static final int LONGEST = (SLOT - 1) * Long.BYTES;

    private final Scratch scratch;
    private long[] slots = {};
    private int size;
    private int added;
    private boolean givenUp;
    private long first;
    private long second;
    private long third;

    KnownTexts(Scratch scratch) {
        this.scratch = scratch;
    }

    /** Negative if the text is not known. */
    int find(String text) {
        return size > 0 && pack(text) ? (int) slots[slot(slots, first, second, third) + SLOT - 1] - 1 : -1;
    }

    /** A negative id is good for one row only, and is not kept. */
    void add(String text, int id) {
        if (givenUp
                || id < 0
                || !pack(text)
                || ++added < TEXTS_BEFORE_START
                || (2 * SLOT * size >= slots.length && !grow())) {
            return;
        }
        int slot = slot(slots, first, second, third);
        slots[slot] = first;
        slots[slot + 1] = second;
        slots[slot + 2] = third;
        slots[slot + 3] = id + 1L;
        size++;
    }

    /** Only a text of characters from 1 to 255 has words of its own. */
    private boolean pack(String text) {
        if (text.length() > LONGEST) {
            return false;
        }
        first = word(text, 0);
        second = word(text, Long.BYTES);
        third = word(text, 2 * Long.BYTES);
        return first != -1 && second != -1 && third != -1;
    }

    private static long word(String text, int start) {
        long word = 0;
        int beyond = 0;
        for (int at = start; at < Math.min(text.length(), start + Long.BYTES); at++) {
            char c = text.charAt(at);
            word = word << Byte.SIZE | c;
            beyond |= c | (c - 1);
        }
        return beyond >>> Byte.SIZE == 0 ? word : -1;
    }

    private boolean grow() {
        int length = Math.max(2 * slots.length, 16 * SLOT);
        if (size >= MOST || !scratch.reserve((long) Long.BYTES * (length - slots.length))) {
            scratch.release((long) Long.BYTES * slots.length);
            slots = new long[0];
            size = 0;
            givenUp = true;
            return false;
        }
        long[] grown = new long[length];
        for (int from = 0; from < slots.length; from += SLOT) {
            if (slots[from + SLOT - 1] != 0) {
                System.arraycopy(slots, from, grown, slot(grown, slots[from], slots[from + 1], slots[from + 2]), SLOT);
            }
        }
        slots = grown;
        return true;
    }

    private static int slot(long[] slots, long a, long b, long c) {
        int mask = slots.length - SLOT;
        int slot = (int) HashCommon.murmurHash3(a + 31 * (b + 31 * c)) & mask;
        while (slots[slot + SLOT - 1] != 0 && (slots[slot] != a || slots[slot + 1] != b || slots[slot + 2] != c)) {
            slot = (slot + SLOT) & mask;
        }
        return slot;
    }
}
