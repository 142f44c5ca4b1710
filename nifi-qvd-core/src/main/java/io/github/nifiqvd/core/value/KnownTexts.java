package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.storage.Scratch;
import it.unimi.dsi.fastutil.HashCommon;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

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
    private int home;

    KnownTexts(Scratch scratch) {
        this.scratch = scratch;
    }

    /** Makes this the text that the next three methods are about. False if it cannot be known. */
    boolean aim(String text) {
        if (size == 0 || !pack(text)) {
            return false;
        }
        home = home(slots, first, second, third);
        return true;
    }

    /** What lies where the search starts. Only the loading matters. */
    long touch() {
        return slots[home] + slots[home + SLOT - 1];
    }

    /** Negative if the text is not known. */
    int find() {
        return (int) slots[search(slots, home, first, second, third) + SLOT - 1] - 1;
    }

    String text() {
        ByteBuffer words =
                ByteBuffer.allocate(LONGEST).putLong(first).putLong(second).putLong(third);
        return new String(words.array(), StandardCharsets.ISO_8859_1).replace("\0", "");
    }

    /** For a text that is not known. If so, it must be added next. */
    boolean wants(String text) {
        return !givenUp && pack(text) && ++added >= TEXTS_BEFORE_START && (2 * SLOT * size < slots.length || grow());
    }

    void add(int id) {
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
        return search(slots, home(slots, a, b, c), a, b, c);
    }

    private static int home(long[] slots, long a, long b, long c) {
        return (int) HashCommon.murmurHash3(a + 31 * (b + 31 * c)) & (slots.length - SLOT);
    }

    private static int search(long[] slots, int home, long a, long b, long c) {
        int mask = slots.length - SLOT;
        int slot = home;
        while (slots[slot + SLOT - 1] != 0 && (slots[slot] != a || slots[slot + 1] != b || slots[slot + 2] != c)) {
            slot = (slot + SLOT) & mask;
        }
        return slot;
    }
}
