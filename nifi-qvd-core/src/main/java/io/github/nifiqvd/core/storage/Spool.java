package io.github.nifiqvd.core.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Bytes that are appended by one thread and then read by any. They start tiny and move to disk as the heap fills. */
public final class Spool implements Bytes {
    private static final int PAGE = ScratchFile.PAGE;
    private static final int UNBUDGETED = 1 << 10;
    private static final int CACHE_LINE = 64;

    private final Scratch scratch;
    private final List<ByteBuffer> pages = new ArrayList<>();
    private final List<ScratchFile.Extent> pagesInFile = new ArrayList<>();
    private byte[] tail = new byte[32];
    private int tailLength;
    private long tailStart;

    private long reserved;

    public Spool(Scratch scratch) {
        this.scratch = scratch;
    }

    @Override
    public long size() {
        return tailStart + tailLength;
    }

    public void append(byte[] bytes, int start, int length) {
        int done = 0;
        while (length - done > tail.length - tailLength) {
            int part = tail.length - tailLength;
            System.arraycopy(bytes, start + done, tail, tailLength, part);
            tailLength += part;
            done += part;
            makeRoom();
        }
        System.arraycopy(bytes, start + done, tail, tailLength, length - done);
        tailLength += length - done;
    }

    public void appendLong(long value) {
        if (tail.length - tailLength >= Long.BYTES) {
            LittleEndian.putLong(tail, tailLength, value);
            tailLength += Long.BYTES;
        } else {
            byte[] bytes = new byte[Long.BYTES];
            LittleEndian.putLong(bytes, 0, value);
            append(bytes, 0, bytes.length);
        }
    }

    public void append(InputStream in) throws IOException {
        for (int count = 0; count >= 0; count = in.read(tail, tailLength, tail.length - tailLength)) {
            tailLength += count;
            if (tailLength == tail.length) {
                makeRoom();
            }
        }
    }

    /** Grows only as the bytes arrive, so the length may be an untrusted claim. */
    public void append(Bytes source) {
        for (long done = 0; done < source.size(); ) {
            if (tailLength == tail.length) {
                makeRoom();
            }
            int part = (int) Math.min(tail.length - tailLength, source.size() - done);
            source.read(done, ByteBuffer.wrap(tail, tailLength, part));
            tailLength += part;
            done += part;
        }
    }

    @Override
    public void read(long position, ByteBuffer into) {
        try {
            copy(position, into);
        } finally {
            // The scratch file goes when the job does, which must not happen while a page of it is being read.
            Reference.reachabilityFence(scratch);
        }
    }

    /** Java has no instruction for this, so bytes are loaded, and stored where the compiler cannot drop them. */
    @Override
    public void prefetch(long[] positions, int count) {
        try {
            for (int i = 0; i < count; i++) {
                long last = Math.min(positions[i] + CACHE_LINE, size()) - 1;
                positions[i] = byteAt(Math.min(positions[i], last)) ^ byteAt(last);
            }
        } finally {
            Reference.reachabilityFence(scratch);
        }
    }

    private byte byteAt(long position) {
        return position < tailStart
                ? pages.get((int) (position / PAGE)).get((int) (position % PAGE))
                : tail[(int) (position - tailStart)];
    }

    private void copy(long position, ByteBuffer into) {
        long at = position;
        while (into.hasRemaining() && at < tailStart) {
            int offset = (int) (at % PAGE);
            int part = (int) Math.min(Math.min(into.remaining(), PAGE - offset), tailStart - at);
            into.put(into.position(), pages.get((int) (at / PAGE)), offset, part);
            into.position(into.position() + part);
            at += part;
        }
        if (into.hasRemaining()) {
            into.put(tail, (int) (at - tailStart), into.remaining());
        }
    }

    public void writeTo(OutputStream out) throws IOException {
        ByteWindow window = new ByteWindow(this);
        for (long done = 0; done < size(); done += window.limit()) {
            window.show(done, 1);
            out.write(window.array(), 0, window.limit());
        }
    }

    /** Gives the memory back before the job ends. The spool must not be used again. */
    public void discard() {
        scratch.release(reserved);
        reserved = 0;
        pages.clear();
        scratch.file().free(pagesInFile);
        pagesInFile.clear();
        tail = new byte[0];
    }

    private void makeRoom() {
        boolean startsPage = tailStart % PAGE == 0;
        if (tail.length < PAGE && startsPage && mayDoubleTail()) {
            tail = Arrays.copyOf(tail, 2 * tail.length);
            return;
        }
        if (tail.length == PAGE && scratch.reserveForBulk(PAGE)) {
            reserved += PAGE;
            pages.add(ByteBuffer.wrap(tail));
            tail = new byte[PAGE];
        } else {
            if (startsPage) {
                pagesInFile.add(scratch.file().allocatePage());
                pages.add(pagesInFile.getLast().view());
            }
            scratch.file().write(pagesInFile.getLast().position() + tailStart % PAGE, ByteBuffer.wrap(tail));
        }
        tailStart += tailLength;
        tailLength = 0;
    }

    private boolean mayDoubleTail() {
        if (tail.length < UNBUDGETED) {
            return true;
        }
        boolean granted = scratch.reserve(tail.length);
        reserved += granted ? tail.length : 0;
        return granted;
    }
}
