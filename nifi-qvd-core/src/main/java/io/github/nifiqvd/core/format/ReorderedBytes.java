package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Sections;
import io.github.nifiqvd.core.storage.Spool;
import java.nio.ByteBuffer;

/** Ranges of other bytes, in a new order. They are all added by one thread, and then read by any. */
final class ReorderedBytes implements Bytes {
    /** Ranges shorter than this are read many at a time. */
    private static final int SHORT_RANGE = 16 << 10;

    /** Values that repeat move far when their first row goes, so a source of up to this size is read whole. */
    private static final int MOST_HELD = 8 << 20;

    private static final int ENTRY_BYTES = 2 * Long.BYTES;

    private final Scratch scratch;

    /** For each range, where it starts here and where in the source. */
    private final Spool ranges;

    private Bytes source;
    private int count;
    private long size;

    ReorderedBytes(Scratch scratch) {
        this.scratch = scratch;
        ranges = new Spool(scratch);
        source = new Spool(scratch);
    }

    void add(long start, long end) {
        ranges.appendLong(size);
        ranges.appendLong(start);
        size += end - start;
        count++;
    }

    /** Ends the adding. */
    void takeFrom(Bytes bytes) {
        source = bytes;
        ranges.appendLong(size);
        if (source.size() <= MOST_HELD && count > 1 + source.size() / SHORT_RANGE) {
            Spool held = new Spool(scratch);
            held.append(source);
            source = held;
        }
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void read(long position, ByteBuffer into) {
        ByteWindow list = new ByteWindow(ranges, 4 << 10);
        ByteWindow shortRanges = new ByteWindow(source);
        Sections.read(count, range -> list.getLong((long) range * ENTRY_BYTES), position, into, (range, offset) -> {
            long start = list.getLong((long) range * ENTRY_BYTES + Long.BYTES) + offset;
            if (into.remaining() < SHORT_RANGE) {
                int shown = shortRanges.show(start, into.remaining());
                into.put(shortRanges.array(), shown, into.remaining());
            } else {
                source.read(start, into);
            }
        });
    }
}
