package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.LittleEndian;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import java.util.Arrays;

/**
 * One number for each of a column's rows, none below {@link RowCursor#NULL}. They are stored in frames, as distances
 * from the frame's least in as few bytes as those need. A frame of equal or consecutive numbers takes none.
 */
final class RowLog {
    static final int FRAME = RowCursor.BLOCK / 4;

    /** The frame's least number, and its width in bytes. */
    private static final int HEAD_BYTES = Long.BYTES + 1;

    private static final int CONSECUTIVE = -1;

    private final Spool spool;
    private long[] tail = new long[4];
    private int tailSize;
    private int sealedCount;
    private long least = Long.MAX_VALUE;
    private long greatest = RowCursor.NULL;
    private long highestFloor;
    private long setback;
    private boolean hasNull;

    @FunctionalInterface
    interface Visitor {
        void visit(long number, int row);
    }

    RowLog(Scratch scratch) {
        spool = new Spool(scratch);
    }

    int count() {
        return sealedCount + tailSize;
    }

    void append(long number) {
        if (tailSize == tail.length) {
            makeRoom();
        }
        tail[tailSize++] = number;
    }

    void append(long[] numbers, int count) {
        for (int done = 0, part; done < count; done += part) {
            if (tailSize == tail.length) {
                makeRoom();
            }
            part = Math.min(count - done, tail.length - tailSize);
            System.arraycopy(numbers, done, tail, tailSize, part);
            tailSize += part;
        }
    }

    /** Only once after appending, since a frame is sealed when the next one begins. */
    void removeLast() {
        tailSize--;
    }

    /** Ends the appending. The methods below are for after that. */
    RowLog close() {
        if (tailSize > 0) {
            seal();
        }
        return this;
    }

    /** Leaving NULL aside. */
    long least() {
        return least;
    }

    /** How many numbers there are from the least to the greatest. */
    long span() {
        return greatest == RowCursor.NULL ? 0 : greatest - least + 1;
    }

    boolean hasNull() {
        return hasNull;
    }

    /** No number is further than this below the least of any earlier frame. It is small if the numbers climb. */
    long setback() {
        return setback;
    }

    void forEach(Visitor visitor) {
        FrameReader frames = new FrameReader();
        for (int first = 0; first < count(); first += FRAME) {
            long[] frame = frames.read(first);
            for (int i = 0, size = Math.min(FRAME, count() - first); i < size; i++) {
                visitor.visit(frame[i], first + i);
            }
        }
    }

    /** The numbers less an origin, which must leave them ints. NULL stays. */
    BlockCursor.Source open(long origin) {
        FrameReader frames = new FrameReader();
        return (firstRow, into, rows) -> {
            for (int done = 0; done < rows; done += FRAME) {
                long[] frame = frames.read(firstRow + done);
                for (int i = 0, size = Math.min(FRAME, rows - done); i < size; i++) {
                    into[done + i] = (int) ((frame[i] - origin) | (frame[i] >> 63));
                }
            }
        };
    }

    void discard() {
        spool.discard();
    }

    private void makeRoom() {
        if (tail.length < FRAME) {
            tail = Arrays.copyOf(tail, 2 * tail.length);
        } else if (count() > Limits.ROWS - FRAME) {
            throw QvdException.of("The table reaches the limit of %,d rows. Split it into segments.", Limits.ROWS);
        } else {
            seal();
        }
    }

    private void seal() {
        long floor = Long.MAX_VALUE;
        long ceiling = RowCursor.NULL;
        long signs = 0;
        for (int i = 0; i < tailSize; i++) {
            floor = Math.min(floor, tail[i] & Long.MAX_VALUE);
            ceiling = Math.max(ceiling, tail[i]);
            signs |= tail[i];
        }
        hasNull |= signs < 0;
        if (ceiling == RowCursor.NULL || (signs >= 0 && floor == ceiling)) {
            write(ceiling, 0);
        } else if (isConsecutive()) {
            write(tail[0], CONSECUTIVE);
        } else {
            write(floor, Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(ceiling - floor + 1), Byte.SIZE));
        }
        if (ceiling != RowCursor.NULL) {
            least = Math.min(least, floor);
            greatest = Math.max(greatest, ceiling);
            highestFloor = Math.max(highestFloor, floor);
            setback = Math.max(setback, highestFloor - floor);
        }
        sealedCount += tailSize;
        tailSize = 0;
    }

    private boolean isConsecutive() {
        int length = 1;
        while (length < tailSize && tail[length] == tail[0] + length) {
            length++;
        }
        return length == tailSize;
    }

    /** A distance is stored plus one, and NULL as 0. */
    private void write(long floor, int width) {
        int length = HEAD_BYTES + Math.max(width, 0) * tailSize;
        byte[] frame = new byte[length + Long.BYTES];
        LittleEndian.putLong(frame, 0, floor);
        frame[Long.BYTES] = (byte) width;
        for (int i = 0, at = HEAD_BYTES; at < length; i++, at += width) {
            long number = tail[i];
            LittleEndian.putLong(frame, at, (number - floor + 1) & ~(number >> 63));
        }
        spool.append(frame, 0, length);
    }

    /** Reads frames in ascending order, and skips those that are not asked for. */
    final class FrameReader {
        private final ByteWindow window = new ByteWindow(spool, 8 << 10);
        private final long[] numbers = new long[Math.min(FRAME, count())];
        private long position;
        private int row;
        private long floor;

        /** The frame that starts at this row. The array is reused. */
        long[] read(int firstRow) {
            int at = window.show(position, HEAD_BYTES);
            for (; row < firstRow; row += FRAME) {
                position += HEAD_BYTES + (long) Math.max(window.array()[at + Long.BYTES], 0) * FRAME;
                at = window.show(position, HEAD_BYTES);
            }
            floor = LittleEndian.getLong(window.array(), at);
            int width = window.array()[at + Long.BYTES];
            if (width > 0) {
                unpack(width, Math.min(FRAME, count() - firstRow));
            } else {
                for (int i = 0; i < numbers.length; i++) {
                    numbers[i] = floor + (i & width);
                }
            }
            return numbers;
        }

        /** None of the last frame's numbers is below this, except for NULL. */
        long floor() {
            return floor;
        }

        /** Where the last frame lies in the log. */
        long position() {
            return position;
        }

        void moveTo(int firstRow, long framePosition) {
            row = firstRow;
            position = framePosition;
        }

        private void unpack(int width, int size) {
            int start = window.show(position, HEAD_BYTES + width * size) + HEAD_BYTES;
            byte[] packed = window.array();
            long mask = -1L >>> (Long.SIZE - Byte.SIZE * width);
            long base = floor;
            for (int i = 0, at = start; i < size; i++, at += width) {
                numbers[i] = LittleEndian.getLong(packed, at);
            }
            // Apart from the loads, this can be done for several numbers at once.
            for (int i = 0; i < size; i++) {
                long distance = (numbers[i] & mask) - 1;
                numbers[i] = (base + distance) | (distance >> 63);
            }
        }
    }
}
