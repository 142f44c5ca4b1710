package io.github.nifiqvd.core.storage;

import java.nio.ByteBuffer;

/** Bytes that can be read by position, wherever they are kept. */
public interface Bytes {
    long size();

    /** Fills what remains of the buffer. */
    void read(long position, ByteBuffer into);

    default Bytes slice(long start, long size) {
        return new Slice(this, start, size);
    }

    record Slice(Bytes whole, long start, @Override long size) implements Bytes {
        @Override
        public void read(long position, ByteBuffer into) {
            whole.read(start + position, into);
        }
    }
}
