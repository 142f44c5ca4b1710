package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.jspecify.annotations.Nullable;

/**
 * A field's values by symbol number, so that each is decoded once. They are looked up for a block of rows at a time,
 * which lets the waits for memory overlap.
 */
abstract sealed class ValueCache {
    private static final int BYTES_PER_OBJECT = 48;
    private static final int MOST_OBJECTS = 1 << 20;

    /** More boxes than this are slower to reach than to make again. */
    private static final int MOST_BOXES = 1 << 12;

    /** Null where values hardly repeat, or memory is short. */
    static @Nullable ValueCache of(Symbols symbols, RecordFieldType type, int rows, Scratch scratch) {
        int count = symbols.count();
        if (count == 0 || count > rows / 2) {
            return null;
        }
        int blockSize = Math.min(rows, RowCursor.BLOCK);
        boolean number = type == RecordFieldType.INT || type == RecordFieldType.LONG || type == RecordFieldType.DOUBLE;
        if (number && count > MOST_BOXES) {
            return scratch.reserve((long) count * Long.BYTES) ? new OfNumbers(type, count, blockSize) : null;
        }
        // A string takes up to two bytes for each byte of its text.
        long bytes = (long) count * BYTES_PER_OBJECT + 2 * symbols.bytes().size();
        return count <= MOST_OBJECTS && scratch.reserve(bytes) ? new OfObjects(count, blockSize) : null;
    }

    abstract void lookUp(int[] numbers, int rows);

    /** The value in this row of the block, or null if it is NULL or not known yet. */
    abstract @Nullable Object get(int row, int number);

    abstract void put(int number, Object value);

    /** Both kinds keep a value at its number plus one, which gives NULL a place that stays empty. */
    private static final class OfObjects extends ValueCache {
        private final @Nullable Object[] values;
        private @Nullable Object[] block;

        OfObjects(int count, int blockSize) {
            values = new Object[count + 1];
            block = new Object[blockSize];
        }

        @Override
        void lookUp(int[] numbers, int rows) {
            // Storing into a new array spares the collector's bookkeeping.
            @Nullable Object[] found = new Object[rows];
            for (int row = 0; row < rows; row++) {
                found[row] = values[numbers[row] + 1];
            }
            block = found;
        }

        @Override
        @Nullable
        Object get(int row, int number) {
            return block[row] != null ? block[row] : values[number + 1];
        }

        @Override
        void put(int number, Object value) {
            values[number + 1] = value;
        }
    }

    private static final class OfNumbers extends ValueCache {
        /** Bits are kept flipped by this, so that 0 can mean unknown. */
        private static final long FLIP = Long.MIN_VALUE;

        private final RecordFieldType type;
        private final long[] values;
        private final long[] block;

        OfNumbers(RecordFieldType type, int count, int blockSize) {
            this.type = type;
            values = new long[count + 1];
            block = new long[blockSize];
        }

        @Override
        void lookUp(int[] numbers, int rows) {
            for (int row = 0; row < rows; row++) {
                block[row] = values[numbers[row] + 1];
            }
        }

        @Override
        @Nullable
        Object get(int row, int number) {
            if (block[row] == 0) {
                return null;
            }
            long bits = block[row] ^ FLIP;
            if (type == RecordFieldType.DOUBLE) {
                return Double.longBitsToDouble(bits);
            }
            return type == RecordFieldType.INT ? (Object) (int) bits : (Object) bits;
        }

        @Override
        void put(int number, Object value) {
            long bits = value instanceof Double real ? Double.doubleToRawLongBits(real) : ((Number) value).longValue();
            values[number + 1] = bits ^ FLIP;
        }
    }
}
