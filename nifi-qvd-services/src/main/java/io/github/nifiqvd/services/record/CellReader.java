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

    private final String name;
    private final boolean required;
    private final SymbolValues values;
    private final Symbols.Reader symbols;

    private final @Nullable ValueCache cache;
    private int[] numbers = {};

    CellReader(Column column, RecordField field, SymbolValues values, int rows, Scratch scratch) {
        name = column.field().name();
        required = !field.isNullable() && field.getDefaultValue() == null;
        this.values = values;
        symbols = column.symbols().reader();
        cache = ValueCache.of(column.symbols(), field.getDataType().getFieldType(), rows, scratch);
    }

    void startBlock(int[] blockNumbers, int rows) {
        numbers = blockNumbers;
        if (cache != null) {
            cache.lookUp(blockNumbers, rows);
        }
    }

    /** The row is counted from the start of the table, for a message. */
    @Nullable
    Object read(int rowInBlock, long row) {
        int number = numbers[rowInBlock];
        Object cached = cache == null ? null : cache.get(rowInBlock, number);
        return cached != null || (number < 0 && !required) ? cached : decode(number, row);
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
        if (cache != null) {
            cache.put(number, value);
        }
        return value;
    }

    private QvdException refusal(long row, String fault) {
        return new QvdException("Field '" + name + "' in row " + row + " " + fault);
    }
}
