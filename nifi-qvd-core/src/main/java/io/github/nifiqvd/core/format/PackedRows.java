package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.LittleEndian;
import io.github.nifiqvd.core.table.LazyCursor;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Rows;

/** Rows as a QVD stores them: each a little-endian integer in which every field has some bits. */
record PackedRows(QvdHeader header, Bytes bytes, Runnable atEnd) implements Rows {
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
        private int firstRow;
        private int endRow;
        private int blockStart;

        Cursor() {
            super(header.fieldHeaders().size(), header.rowCount());
        }

        @Override
        protected int advance() {
            firstRow = endRow;
            int rows = Math.min(blockRows, count() - firstRow);
            endRow += rows;
            if (rows == 0) {
                atEnd.run();
            } else {
                blockStart = window.show((long) firstRow * rowBytes, rows * rowBytes);
            }
            return rows;
        }

        @Override
        protected void decode(int column, int[] into, int rows) {
            FieldHeader field = header.fieldHeaders().get(column);
            byte[] block = window.array();
            int start = blockStart + (field.bitWidth() == 0 ? 0 : field.bitOffset() / Byte.SIZE);
            int shift = field.bitOffset() % Byte.SIZE;
            long mask = (1L << field.bitWidth()) - 1;
            long bias = field.bias();
            long last = field.symbolCount() - 1L;
            long beyondLast = 0;
            for (int i = 0, at = start; i < rows; i++, at += rowBytes) {
                long number = (LittleEndian.getLong(block, at) >>> shift & mask) + bias;
                beyondLast |= last - number;
                into[i] = (int) (number | number >> 63);
            }
            for (int i = 0; beyondLast < 0 && i < rows; i++) {
                long number = (LittleEndian.getLong(block, start + i * rowBytes) >>> shift & mask) + bias;
                into[i] = number <= last ? into[i] : nullOfOtherWriters(field, number, firstRow + i);
            }
        }

        @Override
        public int cell(int column, int row) {
            FieldHeader field = header.fieldHeaders().get(column);
            int at = blockStart + row * rowBytes + (field.bitWidth() == 0 ? 0 : field.bitOffset() / Byte.SIZE);
            long bits = LittleEndian.getLong(window.array(), at) >>> (field.bitOffset() % Byte.SIZE);
            long number = (bits & ((1L << field.bitWidth()) - 1)) + field.bias();
            return number < field.symbolCount()
                    ? (int) Math.max(NULL, number)
                    : nullOfOtherWriters(field, number, firstRow + row);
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
