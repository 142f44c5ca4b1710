package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.LittleEndian;

/** Looks through text eight bytes at a time, so the array needs that many to spare. The limit or more means no find. */
public final class TextScan {
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private TextScan() {}

    /** The first byte that is NUL or beyond ASCII. Most texts need no other look. */
    public static int endOfAscii(byte[] bytes, int from, int limit) {
        int at = from;
        while (at < limit) {
            long word = LittleEndian.getLong(bytes, at);
            long found = ((word - LOW_BITS) | word) & HIGH_BITS;
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
            at += Long.BYTES;
        }
        return at;
    }

    static int findNul(byte[] bytes, int from, int limit) {
        for (int at = from; at < limit; at += Long.BYTES) {
            long word = LittleEndian.getLong(bytes, at);
            long found = (word - LOW_BITS) & ~word & HIGH_BITS;
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        return limit;
    }
}
