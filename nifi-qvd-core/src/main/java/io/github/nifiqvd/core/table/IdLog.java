package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.LittleEndian;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.DistinctSymbols;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One column's ids in row order. Each block is stored in as few bytes an id as it needs, and a run in none. */
public final class IdLog {
    private static final int RUN = 0;
    private static final int HEAD_BYTES = Long.BYTES;

    private final Spool spool;
    private int[] tail = new int[4];
    private int tailSize;
    private int sealedCount;
    private @Nullable DistinctSymbols renumbering;

    public IdLog(Scratch scratch) {
        spool = new Spool(scratch);
    }

    public int count() {
        return sealedCount + tailSize;
    }

    public void append(int id) {
        if (tailSize == tail.length) {
            makeRoom();
        }
        tail[tailSize++] = id;
    }

    public void appendAll(int[] ids, int count) {
        for (int done = 0; done < count; ) {
            if (tailSize == tail.length) {
                makeRoom();
            }
            int part = Math.min(count - done, tail.length - tailSize);
            System.arraycopy(ids, done, tail, tailSize, part);
            tailSize += part;
            done += part;
        }
    }

    /** From now on, readers get each id's symbol number in place of the id. */
    void renumber(DistinctSymbols symbols) {
        renumbering = symbols.shifts() == null ? null : symbols;
    }

    private void makeRoom() {
        if (tail.length < RowCursor.BLOCK) {
            tail = Arrays.copyOf(tail, 2 * tail.length);
            return;
        }
        if (count() > Limits.ROWS - RowCursor.BLOCK) {
            throw QvdException.of("The table reaches the limit of %,d rows. Split it into segments.", Limits.ROWS);
        }
        int bits = 0;
        int offRun = 0;
        for (int i = 0; i < tailSize; i++) {
            bits |= tail[i] + 1;
            offRun |= tail[i] - i - tail[0];
        }
        int width = offRun == 0 ? RUN : Math.max(1, Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(bits), 8));
        spool.appendLong((long) tail[0] << Integer.SIZE | width);
        if (width != RUN) {
            byte[] packed = new byte[tailSize * width + Integer.BYTES];
            for (int i = 0; i < tailSize; i++) {
                LittleEndian.putInt(packed, i * width, tail[i] + 1);
            }
            spool.append(packed, 0, tailSize * width);
        }
        sealedCount += tailSize;
        tailSize = 0;
    }

    /** Reads blocks in ascending order, and skips those that are not asked for. */
    final class BlockReader {
        private final ByteWindow window = new ByteWindow(spool, 8 << 10);
        private long position;
        private int row;

        void read(int firstRow, int[] into, int rows) {
            if (firstRow == sealedCount) {
                System.arraycopy(tail, 0, into, 0, rows);
            } else {
                unpack(firstRow, into);
            }
            DistinctSymbols numbers = renumbering;
            for (int i = 0; numbers != null && i < rows; i++) {
                into[i] = numbers.number(into[i]);
            }
        }

        private void unpack(int firstRow, int[] into) {
            for (; row < firstRow; row += RowCursor.BLOCK) {
                position += HEAD_BYTES + (long) window.getInt(position) * RowCursor.BLOCK;
            }
            int width = window.getInt(position);
            if (width == RUN) {
                int first = window.getInt(position + Integer.BYTES);
                for (int i = 0; i < RowCursor.BLOCK; i++) {
                    into[i] = first + i;
                }
                return;
            }
            int start = window.show(position, HEAD_BYTES + width * RowCursor.BLOCK) + HEAD_BYTES;
            byte[] packed = window.array();
            int mask = -1 >>> (Integer.SIZE - Byte.SIZE * width);
            for (int i = 0; i < RowCursor.BLOCK; i++) {
                into[i] = (LittleEndian.getInt(packed, start + i * width) & mask) - 1;
            }
        }
    }
}
