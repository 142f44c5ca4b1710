package io.github.nifiqvd.core.storage;

import java.nio.ByteBuffer;

/** Shows part of some {@link Bytes} in an array. It reads further ahead the longer it is moved forward. */
public final class ByteWindow {
    /** Spare bytes at the array's end, so that a 64-bit load may start at any byte in the window. */
    public static final int SLACK = Long.BYTES;

    private static final int SHORTEST_READ = 64;
    private static final int LONGEST_READ = 64 << 10;

    private final Bytes source;
    private final long size;
    private final int longestRead;
    private byte[] array = new byte[SLACK];
    private long start;
    private int length;
    private int readAhead;

    public ByteWindow(Bytes source) {
        this(source, LONGEST_READ);
    }

    public ByteWindow(Bytes source, int longestRead) {
        this.longestRead = longestRead;
        this.readAhead = longestRead;
        this.source = source;
        this.size = source.size();
    }

    /** Shows {@code count} bytes, or as many as there are, and returns where in {@link #array()} they start. */
    public int show(long position, int count) {
        long index = position - start;
        if (index >= 0 && (index + count <= length || start + length == size)) {
            return (int) index;
        }
        move(position, count);
        return 0;
    }

    public byte[] array() {
        return array;
    }

    /** Where in the array the bytes shown end. */
    public int limit() {
        return length;
    }

    public int getInt(long position) {
        int at = show(position, Integer.BYTES);
        return LittleEndian.getInt(array, at);
    }

    public long getLong(long position) {
        int at = show(position, Long.BYTES);
        return LittleEndian.getLong(array, at);
    }

    /** Keeps the bytes that it has, so that a forward-only source is never asked for them twice. */
    private void move(long position, int count) {
        long end = start + length;
        boolean forward = position >= start && position <= end + readAhead;
        readAhead = forward ? Math.min(2 * readAhead, longestRead) : SHORTEST_READ;
        int wanted = (int) Math.min(Math.max(count, readAhead), size - position);
        int kept = forward && position < end ? (int) (end - position) : 0;
        byte[] moved = wanted + SLACK > array.length ? new byte[wanted + SLACK] : array;
        System.arraycopy(array, length - kept, moved, 0, kept);
        array = moved;
        start = position;
        length = wanted;
        source.read(position + kept, ByteBuffer.wrap(array, kept, wanted - kept));
    }
}
