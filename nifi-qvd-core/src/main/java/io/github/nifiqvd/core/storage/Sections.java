package io.github.nifiqvd.core.storage;

import java.nio.ByteBuffer;
import java.util.function.IntToLongFunction;

/** Reads bytes that consist of sections, none of them empty, each of which has to be fetched in its own way. */
public final class Sections {
    private Sections() {}

    @FunctionalInterface
    public interface Reader {
        /** Fills what remains of the buffer, which is no more than the section has from this offset on. */
        void read(int section, long offset);
    }

    /** The function tells where a section starts and, given the count, where the last one ends. */
    public static void read(int count, IntToLongFunction start, long position, ByteBuffer into, Reader reader) {
        int section = 0;
        for (int step = Integer.highestOneBit(count); step > 0; step >>= 1) {
            section += section + step < count && start.applyAsLong(section + step) <= position ? step : 0;
        }
        int limit = into.limit();
        for (long at = position, from = start.applyAsLong(section); into.hasRemaining(); at = from, section++) {
            long offset = at - from;
            from = start.applyAsLong(section + 1);
            into.limit((int) Math.min(limit, into.position() + from - at));
            reader.read(section, offset);
            into.limit(limit);
        }
    }
}
