package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.Column;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;

/** Gives one field's value for a symbol number. Where values repeat, and memory allows, each is decoded once. */
final class CellReader {
    private static final int BYTES_PER_CACHED_OBJECT = 48;
    private static final int MOST_CACHED = 1 << 20;

    private final String name;
    private final boolean required;
    private final SymbolValues values;
    private final Symbols.Reader symbols;

    /** By symbol number, or empty. */
    private final @Nullable Object[] cache;

    CellReader(Column column, RecordField field, SymbolValues values, long rows, Scratch scratch) {
        name = column.field().name();
        required = !field.isNullable() && field.getDefaultValue() == null;
        this.values = values;
        symbols = column.symbols().reader();
        cache = new Object[cacheSize(column.symbols(), rows, scratch)];
    }

    private static int cacheSize(Symbols symbols, long rows, Scratch scratch) {
        int count = symbols.count();
        if (count == 0 || count > rows / 2) {
            return 0;
        }
        // A string takes up to two bytes for each byte of its text.
        long bytes =
                (long) count * BYTES_PER_CACHED_OBJECT + 2 * symbols.bytes().size();
        return count <= MOST_CACHED && scratch.reserve(bytes) ? count : 0;
    }

    @Nullable
    Object read(int number, long row) {
        Object cached = number >= 0 && number < cache.length ? cache[number] : null;
        return cached != null ? cached : decode(number, row);
    }

    private @Nullable Object decode(int number, long row) {
        Symbol symbol = number < 0 ? null : symbols.get(number);
        if (symbol == null || values.isNull(symbol)) {
            if (required) {
                throw refusal(row, "is NULL, which the schema does not allow. Make the field nullable.");
            }
            return null;
        }
        Object value = values.convert(symbol);
        if (value == null) {
            throw refusal(row, values.misfit(symbol));
        }
        if (number < cache.length) {
            cache[number] = value;
        }
        return value;
    }

    private QvdException refusal(long row, String fault) {
        return new QvdException("Field '" + name + "' in row " + row + " " + fault);
    }
}
