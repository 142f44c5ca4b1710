package io.github.nifiqvd.core.storage;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An array of ints, all 0 at first, on the heap if the budget allows and else in the scratch file. */
public final class IntArray {
    private static final int CHUNK_BITS = Integer.numberOfTrailingZeros(ScratchFile.PAGE / Integer.BYTES);
    private static final int CHUNK = 1 << CHUNK_BITS;
    private static final int UNBUDGETED = 256;
    private static final byte[] ZEROS = new byte[ScratchFile.PAGE];

    private final Scratch scratch;
    private final int length;
    private List<ScratchFile.Extent> pages = List.of();
    private IntBuffer[] chunks = {};
    private int @Nullable [] heap;

    public IntArray(Scratch scratch, int length) {
        this(scratch, length, scratch::reserve);
    }

    private IntArray(Scratch scratch, int length, LongPredicate budget) {
        this.scratch = scratch;
        this.length = length;
        if (length <= UNBUDGETED || budget.test((long) Integer.BYTES * length)) {
            heap = new int[length];
        } else {
            pages = IntStream.range(0, Math.ceilDiv(length, CHUNK))
                    .mapToObj(i -> zeroedPage(scratch.file(), Math.min(CHUNK, length - i * CHUNK)))
                    .toList();
            chunks = pages.stream()
                    .map(page ->
                            page.view().slice().order(ByteOrder.nativeOrder()).asIntBuffer())
                    .toArray(IntBuffer[]::new);
        }
    }

    /** For an array that is mostly gone through in order, and so leaves the heap to those that are not. */
    public static IntArray bulk(Scratch scratch, int length) {
        return new IntArray(scratch, length, scratch::reserveForBulk);
    }

    public int length() {
        return length;
    }

    public int get(int index) {
        int[] values = heap;
        return values != null ? values[index] : chunks[index >>> CHUNK_BITS].get(index & (CHUNK - 1));
    }

    public void set(int index, int value) {
        int[] values = heap;
        if (values != null) {
            values[index] = value;
        } else {
            chunks[index >>> CHUNK_BITS].put(index & (CHUNK - 1), value);
        }
    }

    public IntArray fill(int value) {
        if (heap != null) {
            Arrays.fill(heap, value);
        }
        for (int index = 0; heap == null && index < length; index++) {
            set(index, value);
        }
        return this;
    }

    public void read(int start, int[] into, int count) {
        if (heap != null) {
            System.arraycopy(heap, start, into, 0, count);
        }
        for (int done = 0, part; heap == null && done < count; done += part) {
            int offset = (start + done) & (CHUNK - 1);
            part = Math.min(count - done, CHUNK - offset);
            chunks[(start + done) >>> CHUNK_BITS].get(offset, into, done, part);
        }
    }

    public void write(int start, int[] values, int count) {
        if (heap != null) {
            System.arraycopy(values, 0, heap, start, count);
        }
        for (int done = 0, part; heap == null && done < count; done += part) {
            int offset = (start + done) & (CHUNK - 1);
            part = Math.min(count - done, CHUNK - offset);
            chunks[(start + done) >>> CHUNK_BITS].put(offset, values, done, part);
        }
    }

    /** Gets the value at each index plus an offset, in a loop so tight that the waits for memory overlap. */
    public void gather(int[] indexes, int offset, int[] into, int count) {
        int[] values = heap;
        if (values != null) {
            for (int i = 0; i < count; i++) {
                into[i] = values[indexes[i] + offset];
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[i] = get(indexes[i] + offset);
            }
        }
    }

    /** Sees the ints in pairs. */
    public long getLong(int pair) {
        return (long) get(2 * pair) << Integer.SIZE | Integer.toUnsignedLong(get(2 * pair + 1));
    }

    public void setLong(int pair, long value) {
        set(2 * pair, (int) (value >>> Integer.SIZE));
        set(2 * pair + 1, (int) value);
    }

    /** Gives the memory back before the job ends. The array must not be used again. */
    public void discard() {
        if (heap != null && length > UNBUDGETED) {
            scratch.release((long) Integer.BYTES * length);
        }
        heap = null;
        chunks = new IntBuffer[0];
        scratch.file().free(pages);
        pages = List.of();
    }

    private static ScratchFile.Extent zeroedPage(ScratchFile file, int ints) {
        ScratchFile.Extent page = file.allocatePage();
        file.write(page.position(), ByteBuffer.wrap(ZEROS, 0, Integer.BYTES * ints));
        return page;
    }
}
