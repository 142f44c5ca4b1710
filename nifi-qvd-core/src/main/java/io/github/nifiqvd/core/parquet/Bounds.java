package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.storage.LittleEndian;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The least and the greatest of a column chunk's values, by which readers skip row groups. */
final class Bounds {
    /** Longer texts would swell the footer, so their chunk gets no bounds. */
    private static final int LONGEST = 256;

    private final SchemaElement element;
    private byte @Nullable [] least;
    private byte @Nullable [] greatest;
    private boolean unusable;
    private long leastPrefix = Long.MAX_VALUE;
    private long greatestPrefix = Long.MIN_VALUE;

    Bounds(SchemaElement element) {
        this.element = element;
    }

    void see(Buffer page) throws IOException {
        PlainValues values = new PlainValues(page.array(), 0, page.size(), PlainValues.width(element));
        if (element.type == Type.BYTE_ARRAY || element.type == Type.FIXED_LEN_BYTE_ARRAY) {
            while (values.hasNext()) {
                values.next();
                see(values.bytes(), values.start(), values.length());
            }
            return;
        }
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        while (values.hasNext()) {
            long rank = rank(values.next().longValue());
            low = Math.min(low, rank);
            high = Math.max(high, rank);
        }
        if (low <= high) {
            least = number(rank(least == null ? low : Math.min(low, rank(number(least)))));
            greatest = number(rank(greatest == null ? high : Math.max(high, rank(number(greatest)))));
        }
    }

    Statistics statistics(long nulls) {
        Statistics statistics = new Statistics().setNull_count(nulls);
        if (least == null || greatest == null || unusable) {
            return statistics;
        }
        if (element.type != Type.DOUBLE) {
            int width = element.type == Type.INT32 ? Integer.BYTES : Integer.MAX_VALUE;
            return statistics
                    .setMin_value(Arrays.copyOf(least, Math.min(width, least.length)))
                    .setMax_value(Arrays.copyOf(greatest, Math.min(width, greatest.length)));
        }
        double low = Double.longBitsToDouble(number(least));
        double high = Double.longBitsToDouble(number(greatest));
        // The format asks that a bound of zero covers both zeros, and that none is NaN.
        return Double.isNaN(low) || Double.isNaN(high)
                ? statistics
                : statistics
                        .setMin_value(number(Double.doubleToLongBits(low == 0 ? -0.0 : low)))
                        .setMax_value(number(Double.doubleToLongBits(high + 0.0)));
    }

    private void see(byte[] bytes, int start, int length) {
        unusable |= length > LONGEST;
        long prefix = prefix(bytes, start, length);
        if (element.type == Type.BYTE_ARRAY && prefix > leastPrefix && prefix < greatestPrefix) {
            return;
        }
        leastPrefix = Math.min(leastPrefix, prefix);
        greatestPrefix = Math.max(greatestPrefix, prefix);
        if (!unusable && (least == null || compare(bytes, start, length, least) < 0)) {
            least = Arrays.copyOfRange(bytes, start, start + length);
        }
        if (!unusable && (greatest == null || compare(bytes, start, length, greatest) > 0)) {
            greatest = Arrays.copyOfRange(bytes, start, start + length);
        }
    }

    /** A text's first seven bytes, as a number that sorts as they do. Most texts need no other comparing. */
    private static long prefix(byte[] bytes, int start, int length) {
        long kept = LittleEndian.getLong(bytes, start) & ~(-1L << (Byte.SIZE * Math.min(length, Long.BYTES - 1)));
        return Long.reverseBytes(kept) >>> Byte.SIZE;
    }

    /** A decimal's first byte has its sign. */
    private int compare(byte[] bytes, int start, int length, byte[] bound) {
        return element.type == Type.FIXED_LEN_BYTE_ARRAY && bytes[start] != bound[0]
                ? Byte.compare(bytes[start], bound[0])
                : Arrays.compareUnsigned(bytes, start, start + length, bound, 0, bound.length);
    }

    /** Makes a double's bits sort as the double does, and turns them back. */
    private long rank(long bits) {
        return element.type == Type.DOUBLE ? bits ^ (bits >> (Long.SIZE - 1) >>> 1) : bits;
    }

    private static long number(byte[] bytes) {
        return LittleEndian.getLong(bytes, 0);
    }

    private static byte[] number(long value) {
        byte[] bytes = new byte[Long.BYTES];
        LittleEndian.putLong(bytes, 0, value);
        return bytes;
    }
}
