package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;

/** Where a table's symbols start, in two bytes for each unless they are long. Filled by one thread, and read by any. */
final class SymbolStarts {
    /** The symbols of a stride share one position, and each has a byte for its length. */
    private static final int STRIDE_BITS = 3;

    /** Stands for this length and for any greater. */
    private static final int LONG = 0xFF;

    /** Symbols of more than this on average are worth a position each. */
    private static final int SHORT_AVERAGE = 64;

    private static final int NOTE_INTS = 2 * Long.BYTES / Integer.BYTES;
    private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;
    private static final long EACH_SHORT = 0x0001000100010001L;

    private final int strideBits;
    private final int count;

    /** For each stride, its position, or the complement of that if one of its symbols is long, and then its lengths. */
    private final IntArray notes;

    private int added;
    private long position;
    private long strideStart;
    private long lengths;

    SymbolStarts(int count, long size, Scratch scratch) {
        this.count = count;
        strideBits = size > (long) SHORT_AVERAGE * count && count < Integer.MAX_VALUE / NOTE_INTS ? 0 : STRIDE_BITS;
        notes = new IntArray(scratch, NOTE_INTS * ((count >>> strideBits) + 1));
    }

    void add(int length) {
        int place = placeInStride(added++);
        lengths |= (long) Math.min(length, LONG) << (Byte.SIZE * place);
        strideStart = length < LONG || strideStart < 0 ? strideStart : ~strideStart;
        position += length;
        if (placeInStride(added) == 0 || added == count) {
            int stride = (added - 1) >>> strideBits;
            notes.setLong(2 * stride, strideStart);
            notes.setLong(2 * stride + 1, lengths);
            strideStart = position;
            lengths = 0;
        }
    }

    /** This symbol if its position is known, and otherwise one shortly before it whose position is. */
    int nearestKnown(int number) {
        return notes.getLong(2 * (number >>> strideBits)) < 0 ? number - placeInStride(number) : number;
    }

    /** Falls short for a symbol whose position is not known. */
    long position(int number) {
        int stride = number >>> strideBits;
        long start = notes.getLong(2 * stride);
        long before = notes.getLong(2 * stride + 1) & ~(-1L << (Byte.SIZE * placeInStride(number)));
        return (start < 0 ? ~start : start) + sumOfBytes(before);
    }

    private int placeInStride(int number) {
        return number & ~(-1 << strideBits);
    }

    private static long sumOfBytes(long bytes) {
        long pairs = (bytes & EVEN_BYTES) + ((bytes >>> Byte.SIZE) & EVEN_BYTES);
        return (pairs * EACH_SHORT) >>> (Long.SIZE - Short.SIZE);
    }
}
