package io.github.nifiqvd.core.storage;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A file, read and never mapped: Windows cannot replace a mapped file. */
public record FileBytes(FileChannel channel, long size) implements Bytes {
    @Override
    public void read(long position, ByteBuffer into) {
        try {
            for (long at = position; into.hasRemaining(); ) {
                int count = channel.read(into, at);
                if (count < 0) {
                    throw new EOFException("Another program shortened the file while it was being read");
                }
                at += count;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
