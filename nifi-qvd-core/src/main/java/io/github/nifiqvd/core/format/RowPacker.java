package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.LittleEndian;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Rows;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Packs stretches of a table's rows, in ascending order, as a QVD stores them. For one thread. */
final class RowPacker {
    private final RowCursor cursor;
    private final RowLayout layout;
    private final List<SymbolOrder> orders;
    private final long[] words;
    private final int[] buffer;
    private final byte[] block;
    private int nextRow;

    RowPacker(Rows rows, RowLayout layout, List<SymbolOrder> orders) {
        cursor = rows.open();
        this.layout = layout;
        this.orders = orders;
        words = new long[Math.min(RowCursor.BLOCK, rows.count())];
        buffer = new int[words.length];
        block = new byte[words.length * layout.rowBytes() + Long.BYTES];
    }

    /** Packs each block that starts in this range of rows. */
    void pack(int from, int to, ByteBuffer into) {
        while (nextRow < to) {
            int rows = cursor.next();
            if (rows == 0) {
                throw new IllegalStateException("The table has fewer rows than it counts");
            }
            if (nextRow >= from) {
                packBlock(rows);
                into.put(block, 0, rows * layout.rowBytes());
            }
            nextRow += rows;
        }
    }

    private void packBlock(int rows) {
        int rowBytes = layout.rowBytes();
        // The last word may spill into the next row, so it goes first and is overwritten there.
        for (int word = layout.words().size() - 1; word >= 0; word--) {
            Arrays.fill(words, 0);
            IntArrayList fields = layout.words().get(word);
            for (int f = 0; f < fields.size(); f++) {
                int field = fields.getInt(f);
                orders.get(field).pack(cursor.column(field), rows, words, layout.offset(field) % Long.SIZE, buffer);
            }
            for (int i = 0; i < rows; i++) {
                LittleEndian.putLong(block, i * rowBytes + word * Long.BYTES, words[i]);
            }
        }
    }
}
