package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.storage.LittleEndian;
import java.io.OutputStream;
import java.util.Arrays;

/** A page's bytes, reused from page to page. It has room for a 64-bit load or store at any of them. */
final class Buffer extends OutputStream {
    private byte[] array = new byte[64];
    private int size;

    byte[] array() {
        return array;
    }

    int size() {
        return size;
    }

    Buffer clear() {
        size = 0;
        return this;
    }

    void reserve(int more) {
        int needed = Math.addExact(size, more) + Long.BYTES;
        if (needed > array.length) {
            array = Arrays.copyOf(array, Math.max(needed, array.length + array.length / 2));
        }
    }

    /** Counts bytes that were put straight into the array. */
    void skip(int count) {
        size += count;
    }

    /** The value's lowest bytes, little-endian. */
    void put(long value, int bytes) {
        reserve(bytes);
        LittleEndian.putLong(array, size, value);
        size += bytes;
    }

    @Override
    public void write(int value) {
        put(value, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        reserve(length);
        System.arraycopy(bytes, start, array, size, length);
        size += length;
    }
}
