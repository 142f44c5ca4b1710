package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.storage.LittleEndian;
import java.io.IOException;
import java.util.Arrays;

/**
 * Parquet's mix of runs and bit-packed groups, in which levels and dictionary ids are stored. Every cell passes through
 * here, so it works on whole batches with 64-bit loads, where parquet-java's takes a call for each value.
 */
final class Hybrid {
    private static final int GROUP = 8;
    private static final int MORE = 0x80;
    private static final int VARINT_BITS = 7;

    private final byte[] bytes;
    private final int end;
    private final int width;
    private int position;
    private long left;
    private boolean packed;
    private int repeated;
    private long bit;

    Hybrid(byte[] bytes, int start, int end, int width) throws IOException {
        if (width < 0 || width > Integer.SIZE) {
            throw new IOException("a page claims values of " + width + " bits");
        }
        this.bytes = bytes;
        this.position = start;
        this.end = end;
        this.width = width;
    }

    static int widthFor(int greatest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
    }

    /** As one run if the values are all equal, and else all packed. */
    static void write(int[] values, int count, int width, Buffer out) {
        int same = 0;
        while (same < count && values[same] == values[0]) {
            same++;
        }
        if (same == count) {
            writeVarint(count << 1, out);
            out.put(values[0], Math.ceilDiv(width, Byte.SIZE));
            return;
        }
        int groups = Math.ceilDiv(count, GROUP);
        writeVarint(groups << 1 | 1, out);
        out.reserve(groups * width);
        byte[] array = out.array();
        int at = out.size();
        Arrays.fill(array, at + (groups - 1) * width, at + groups * width, (byte) 0);
        long word = 0;
        int bits = 0;
        // Two values are stored at once where a word has room for both.
        int step = 2 * width <= Long.SIZE - Byte.SIZE ? 2 : 1;
        for (int i = 0; i < count; i += step) {
            long second = step == 2 && i + 1 < count ? values[i + 1] : 0;
            word |= (values[i] | second << width) << bits;
            bits += step * width;
            LittleEndian.putLong(array, at, word);
            at += bits >>> 3;
            word >>>= bits & ~7;
            bits &= 7;
        }
        out.skip(groups * width);
    }

    void read(int[] into, int count) throws IOException {
        long mask = (1L << width) - 1;
        for (int done = 0; done < count; ) {
            while (left == 0) {
                startRun(mask);
            }
            int stop = done + (int) Math.min(left, count - done);
            left -= stop - done;
            if (!packed) {
                Arrays.fill(into, done, stop, repeated);
                done = stop;
            } else if (bit + (long) (stop - done) * width > (long) end * Byte.SIZE) {
                throw cutShort();
            }
            for (; done < stop; done++, bit += width) {
                into[done] = (int) ((LittleEndian.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7)) & mask);
            }
        }
    }

    private void startRun(long mask) throws IOException {
        long header = 0;
        for (int shift = 0, next = MORE; next >= MORE; shift += VARINT_BITS) {
            if (position >= end || shift > Integer.SIZE) {
                throw cutShort();
            }
            next = bytes[position++] & 0xFF;
            header |= (long) (next & (MORE - 1)) << shift;
        }
        packed = (header & 1) != 0;
        left = (header >>> 1) * (packed ? GROUP : 1);
        bit = (long) position * Byte.SIZE;
        repeated = (int) (LittleEndian.getLong(bytes, position) & mask);
        long next = position + Math.ceilDiv(packed ? left * width : width, Byte.SIZE);
        if (!packed && next > end) {
            throw cutShort();
        }
        // Some writers leave the padding off the last group.
        position = (int) Math.min(next, end);
    }

    private static void writeVarint(int value, Buffer out) {
        int rest = value;
        for (; rest >= MORE; rest >>>= VARINT_BITS) {
            out.write(rest | MORE);
        }
        out.write(rest);
    }

    private static IOException cutShort() {
        return new IOException("a page has fewer values than its header gives");
    }
}
