package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Collects small pieces into large writes. */
final class Sink {
    private static final int BUFFER = 256 << 10;

    private final ByteBuffer buffer;
    private final Destination destination;

    @FunctionalInterface
    private interface Destination {
        void write(ByteBuffer bytes) throws IOException;
    }

    private Sink(ByteBuffer buffer, Destination destination) {
        this.buffer = buffer;
        this.destination = destination;
    }

    static Sink of(OutputStream out, long size) {
        return new Sink(
                ByteBuffer.allocate(Math.clamp(size, 1, BUFFER)),
                bytes -> out.write(bytes.array(), bytes.arrayOffset(), bytes.limit()));
    }

    /** Writes from a position on, so that several sinks can fill one file. */
    static Sink of(FileChannel file, long start, long size) {
        long[] position = {start};
        // With a direct buffer, bytes go from file to file without passing through the heap.
        ByteBuffer buffer = size > 16 * BUFFER
                ? ByteBuffer.allocateDirect(BUFFER)
                : ByteBuffer.allocate(Math.clamp(size, 1, BUFFER));
        return new Sink(buffer, bytes -> {
            while (bytes.hasRemaining()) {
                position[0] += file.write(bytes, position[0]);
            }
        });
    }

    void write(byte[] bytes, int start, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int part = room(length - done);
            buffer.put(bytes, start + done, part);
            done += part;
        }
    }

    void copy(Bytes source, long start, long length) throws IOException {
        for (long done = 0; done < length; ) {
            int part = room(length - done);
            source.read(start + done, buffer.limit(buffer.position() + part));
            buffer.limit(buffer.capacity());
            done += part;
        }
    }

    void flush() throws IOException {
        destination.write(buffer.flip());
        buffer.clear();
    }

    private int room(long wanted) throws IOException {
        if (!buffer.hasRemaining()) {
            flush();
        }
        return (int) Math.min(wanted, buffer.remaining());
    }
}
