package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.jspecify.annotations.Nullable;

/** All of a field's values by symbol number, so that each is decoded once and a cell costs one look-up. */
abstract sealed class ValueCache {
    private static final int BYTES_PER_OBJECT = 48;
    private static final int MOST_OBJECTS = 1 << 20;

    /** More boxes than this outgrow the processor's cache, and are then slower to reach than to make again. */
    private static final int MOST_BOXES = 1 << 15;

    /** Null where values hardly repeat, memory is short, or the cache cannot take one of them. */
    static @Nullable ValueCache of(Symbols symbols, SymbolValues values, int rows, Scratch scratch) {
        int count = symbols.count();
        RecordFieldType type = values.type().getFieldType();
        boolean unboxed = count > MOST_BOXES
                && (type == RecordFieldType.INT || type == RecordFieldType.LONG || type == RecordFieldType.DOUBLE);
        // A string takes up to two bytes for each byte of its text.
        long bytes = unboxed
                ? (long) count * Long.BYTES
                : (long) count * BYTES_PER_OBJECT + 2 * symbols.bytes().size();
        if (count > rows / 2 || (!unboxed && count > MOST_OBJECTS) || !scratch.reserve(bytes)) {
            return null;
        }
        ValueCache cache = unboxed ? new OfNumbers(type, count) : new OfObjects(count);
        Symbols.Reader reader = symbols.reader();
        for (int number = 0; number < count; number++) {
            Symbol symbol = reader.get(number);
            if (values.isNull(symbol)) {
                continue;
            }
            Object value = values.convert(symbol);
            if (value == null || !cache.put(number, value)) {
                scratch.release(bytes);
                return null;
            }
        }
        return cache;
    }

    /** Gives each of the rows its value at this position, in a loop so tight that the waits for memory overlap. */
    abstract void fill(int[] numbers, int first, @Nullable Object[][] rows, int position);

    /** False if the value cannot be kept. */
    abstract boolean put(int number, Object value);

    /** Both kinds keep a value at its number plus one, which gives NULL a place that stays empty. */
    private static final class OfObjects extends ValueCache {
        private final @Nullable Object[] values;

        OfObjects(int count) {
            values = new Object[count + 1];
        }

        @Override
        void fill(int[] numbers, int first, @Nullable Object[][] rows, int position) {
            for (int row = 0; row < rows.length; row++) {
                rows[row][position] = values[numbers[first + row] + 1];
            }
        }

        @Override
        boolean put(int number, Object value) {
            values[number + 1] = value;
            return true;
        }
    }

    private static final class OfNumbers extends ValueCache {
        /** Bits are kept flipped by this, so that 0 can mean NULL. */
        private static final long FLIP = Long.MIN_VALUE + 1;

        private final RecordFieldType type;
        private final long[] values;
        private final long[] found = new long[RowCursor.BLOCK];

        OfNumbers(RecordFieldType type, int count) {
            this.type = type;
            values = new long[count + 1];
        }

        @Override
        void fill(int[] numbers, int first, @Nullable Object[][] rows, int position) {
            for (int row = 0; row < rows.length; row++) {
                found[row] = values[numbers[first + row] + 1];
            }
            for (int row = 0; row < rows.length; row++) {
                if (found[row] != 0) {
                    rows[row][position] = box(found[row] ^ FLIP);
                }
            }
        }

        private Object box(long bits) {
            if (type == RecordFieldType.DOUBLE) {
                return Double.longBitsToDouble(bits);
            }
            return type == RecordFieldType.INT ? (Object) (int) bits : (Object) bits;
        }

        @Override
        boolean put(int number, Object value) {
            long bits = value instanceof Double real ? Double.doubleToLongBits(real) : ((Number) value).longValue();
            values[number + 1] = bits ^ FLIP;
            return bits != FLIP;
        }
    }
}
