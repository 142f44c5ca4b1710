package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;

/** A table's rows as arrays of record values. Cached fields are filled for a batch of rows, and the others row by row. */
final class RowValues {
    private static final int BATCH_CELLS = 1 << 14;
    private static final int MOST_BATCH_ROWS = 128;
    private static final @Nullable Object[] NO_VALUES = {};

    private final RowCursor cursor;
    private final @Nullable ValueCache[] caches;
    private final CellReader[] readers;
    private final int batchRows;

    private @Nullable Object[][] batch = {};
    private int nextInBatch;
    private int nextInBlock;
    private int blockRows;
    private long rowNumber;

    /** A refused value spoils only its row, but nothing after damaged or missing rows can be trusted. */
    private @Nullable RuntimeException damage;

    RowValues(Table table, List<RecordField> fields, List<SymbolValues> values, Scratch scratch) {
        caches = new ValueCache[fields.size()];
        List<CellReader> needed = new ArrayList<>();
        for (int i = 0; i < caches.length; i++) {
            Column column = table.columns().get(i);
            boolean required = !fields.get(i).isNullable() && fields.get(i).getDefaultValue() == null;
            caches[i] =
                    ValueCache.of(column.symbols(), values.get(i), table.rows().count(), scratch);
            if (caches[i] == null || required) {
                needed.add(new CellReader(column, i, required, values.get(i)));
            }
        }
        readers = needed.toArray(CellReader[]::new);
        batchRows = Math.clamp(BATCH_CELLS / Math.max(1, caches.length), 1, MOST_BATCH_ROWS);
        cursor = table.rows().open();
    }

    /** Null after the last row. */
    @Nullable
    Object @Nullable [] next() {
        if (nextInBatch == batch.length && !nextBatch()) {
            return null;
        }
        @Nullable Object[] row = batch[nextInBatch];
        // A row may get long texts, which must not outlive its record.
        batch[nextInBatch++] = NO_VALUES;
        int rowInBlock = nextInBlock++;
        rowNumber++;
        for (CellReader reader : readers) {
            reader.complete(row, rowInBlock, rowNumber);
        }
        return row;
    }

    private boolean nextBatch() {
        if (damage != null) {
            throw damage;
        }
        try {
            return fillBatch();
        } catch (RuntimeException e) {
            damage = e;
            throw e;
        }
    }

    private boolean fillBatch() {
        if (nextInBlock == blockRows) {
            blockRows = cursor.next();
            nextInBlock = 0;
            if (blockRows == 0) {
                return false;
            }
            for (CellReader reader : readers) {
                reader.startBlock(cursor);
            }
        }
        @Nullable Object[][] rows = new Object[Math.min(batchRows, blockRows - nextInBlock)][];
        for (int row = 0; row < rows.length; row++) {
            rows[row] = new Object[caches.length];
        }
        for (int position = 0; position < caches.length; position++) {
            ValueCache cache = caches[position];
            if (cache != null) {
                cache.fill(cursor.column(position), nextInBlock, rows, position);
            }
        }
        for (CellReader reader : readers) {
            reader.expect(nextInBlock, nextInBlock + rows.length);
        }
        batch = rows;
        nextInBatch = 0;
        return true;
    }
}
