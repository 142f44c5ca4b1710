package io.github.nifiqvd.core.storage;

import java.io.InputStream;
import java.nio.ByteBuffer;

/** Bytes that can be read by position, wherever they are kept. */
public interface Bytes {
    long size();

    /** Fills what remains of the buffer. */
    void read(long position, ByteBuffer into);

    /** A hint that a few bytes at each of these positions are read next. It may overwrite the array. */
    default void prefetch(long[] positions, int count) {}

    default InputStream open() {
        ByteWindow window = new ByteWindow(this, 256);
        return new InputStream() {
            private long position;

            @Override
            public int read() {
                if (position == size()) {
                    return -1;
                }
                int at = window.show(position++, 1);
                return window.array()[at] & 0xFF;
            }

            @Override
            public int read(byte[] into, int start, int length) {
                int count = (int) Math.min(length, size() - position);
                Bytes.this.read(position, ByteBuffer.wrap(into, start, count));
                position += count;
                return count == 0 && length > 0 ? -1 : count;
            }

            @Override
            public int available() {
                return (int) Math.min(Integer.MAX_VALUE, size() - position);
            }
        };
    }

    default Bytes slice(long start, long size) {
        return new Slice(this, start, size);
    }

    record Slice(Bytes whole, long start, long size) implements Bytes {
        @Override
        public void read(long position, ByteBuffer into) {
            whole.read(start + position, into);
        }

        @Override
        public void prefetch(long[] positions, int count) {
            for (int i = 0; i < count; i++) {
                positions[i] += start;
            }
            whole.prefetch(positions, count);
        }
    }
}
