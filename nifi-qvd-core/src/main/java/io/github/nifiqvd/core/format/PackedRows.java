package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.LittleEndian;
import io.github.nifiqvd.core.table.LazyCursor;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Rows;
import java.util.Arrays;

/** Rows as a QVD stores them: each a little-endian integer in which every field has some bits. */
record PackedRows(QvdHeader header, Bytes bytes, Runnable atEnd) implements Rows {
    private static final int WORDS_KEPT = 8;
    private static final int MOST_BLOCK_BYTES = 256 << 10;

    @Override
    public int count() {
        return header.rowCount();
    }

    @Override
    public RowCursor open() {
        return new Cursor();
    }

    private final class Cursor extends LazyCursor {
        private final ByteWindow window = new ByteWindow(bytes);
        private final int rowBytes = header.rowBytes();
        private final int blockRows = Math.clamp(MOST_BLOCK_BYTES / Math.max(rowBytes, 1), 1, BLOCK);
        private final long[][] words =
                new long[Math.min(WORDS_KEPT, rowBytes / Long.BYTES + 1)][Math.min(blockRows, count())];
        private final int[] loadedStarts = new int[words.length];
        private int firstRow;
        private int endRow;

        Cursor() {
            super(header.fieldHeaders().size(), header.rowCount());
        }

        @Override
        protected int advance() {
            Arrays.fill(loadedStarts, -1);
            firstRow = endRow;
            int rows = Math.min(blockRows, count() - firstRow);
            endRow += rows;
            if (rows == 0) {
                atEnd.run();
            }
            return rows;
        }

        /** Where the block starts in the window. One that is passed over is never fetched. */
        private int showBlock() {
            return window.show((long) firstRow * rowBytes, (endRow - firstRow) * rowBytes);
        }

        /** Simple enough for the compiler to do several rows at once. */
        @Override
        protected void decode(int column, int[] into, int rows) {
            FieldHeader field = header.fieldHeaders().get(column);
            long[] bits = words(field, rows);
            int shift = field.bitOffset() - Byte.SIZE * wordStart(field);
            int mask = (int) ((1L << field.bitWidth()) - 1);
            for (int i = 0; i < rows; i++) {
                into[i] = (int) (bits[i] >>> shift) & mask;
            }
            int bias = field.bias();
            int greatest = Math.clamp(field.symbolCount() - 1L - bias, -1, Integer.MAX_VALUE);
            int beyondLast = 0;
            for (int i = 0; i < rows; i++) {
                beyondLast |= into[i] | (greatest - into[i]);
                into[i] = Math.max(NULL, into[i] + bias);
            }
            for (int i = 0; beyondLast < 0 && i < rows; i++) {
                into[i] = cell(column, i);
            }
        }

        @Override
        public int cell(int column, int row) {
            FieldHeader field = header.fieldHeaders().get(column);
            int at = showBlock() + row * rowBytes + wordStart(field);
            long word = LittleEndian.getLong(window.array(), at);
            long bits = word >>> (field.bitOffset() - Byte.SIZE * wordStart(field));
            long number = (bits & ((1L << field.bitWidth()) - 1)) + field.bias();
            return number < field.symbolCount()
                    ? (int) Math.max(NULL, number)
                    : nullOfOtherWriters(field, number, firstRow + row);
        }

        /** Each row's 64 bits around the field. A few are kept, since neighbouring fields share theirs. */
        private long[] words(FieldHeader field, int rows) {
            int start = wordStart(field);
            int slot = start / Long.BYTES % words.length;
            long[] loaded = words[slot];
            if (loadedStarts[slot] != start) {
                int blockStart = showBlock();
                byte[] block = window.array();
                for (int i = 0, at = blockStart + start; i < rows; i++, at += rowBytes) {
                    loaded[i] = LittleEndian.getLong(block, at);
                }
                loadedStarts[slot] = start;
            }
            return loaded;
        }

        /** Only other writers than Qlik let a field cross a 64-bit boundary. */
        private static int wordStart(FieldHeader field) {
            if (field.bitWidth() == 0) {
                return 0;
            }
            boolean crosses = field.bitOffset() % Long.SIZE + field.bitWidth() > Long.SIZE;
            return crosses ? field.bitOffset() / Byte.SIZE : field.bitOffset() / Long.SIZE * Long.BYTES;
        }

        /** qvdrs writes NULL as one past the last symbol. */
        private static int nullOfOtherWriters(FieldHeader field, long number, int row) {
            if (field.bias() != 0 || number != field.symbolCount()) {
                throw QvdException.damaged(
                        "row %,d refers to value %,d of field '%s', which has %,d",
                        row + 1, number + 1, field.field().name(), field.symbolCount());
            }
            return NULL;
        }
    }
}
