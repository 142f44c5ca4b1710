package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.RowCursor;
import org.jspecify.annotations.Nullable;

/** Decodes one field's cells one by one, and refuses those that its type cannot hold. */
final class CellReader {
    private final String name;
    private final int position;
    private final boolean required;
    private final SymbolValues values;
    private final Symbols.Reader symbols;

    private int[] numbers = {};

    CellReader(Column column, int position, boolean required, SymbolValues values) {
        name = column.field().name();
        this.position = position;
        this.required = required;
        this.values = values;
        symbols = column.symbols().reader();
    }

    void startBlock(RowCursor cursor) {
        numbers = cursor.column(position);
    }

    void expect(int fromInBlock, int toInBlock) {
        symbols.expect(numbers, fromInBlock, toInBlock);
    }

    /** Gives a row its value, unless it has one. The row's number is counted from the table's start, for a message. */
    void complete(@Nullable Object[] row, int rowInBlock, long rowNumber) {
        if (row[position] == null) {
            row[position] = decode(numbers[rowInBlock], rowNumber);
        }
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
        return value;
    }

    private QvdException refusal(long row, String fault) {
        return new QvdException("Field '" + name + "' in row " + row + " " + fault);
    }
}
