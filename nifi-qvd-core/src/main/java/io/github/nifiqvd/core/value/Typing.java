package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.symbol.BareInts;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;

/** Decides a field's type from all of its symbols. The header is only a hint: real ones are often wrong or silent. */
final class Typing {
    private final Column column;
    private final FormatType claimed;
    private final NumberText spelling;
    private final NumberRange stored = new NumberRange();
    private boolean hasWords;
    private boolean hasDuals;
    private boolean hasLongDigits;
    private int integerDigits;
    private int scale;
    private int longestDual;

    Typing(Column column) {
        this.column = column;
        claimed = FormatType.of(column.field().format());
        spelling = new NumberText(claimed == FormatType.MONEY);
    }

    FieldType decide(ValueMode mode) {
        if (mode == ValueMode.DISPLAY) {
            return FieldType.of(ValueType.STRING);
        }
        if (column.symbols().count() == 0) {
            ValueType type = claimed.valueType();
            ValueType serial = type == ValueType.DATE ? ValueType.INT : ValueType.DOUBLE;
            return FieldType.of(mode == ValueMode.CALCULATION && type.isTemporal() ? serial : type);
        }
        if (!BareInts.forEach(column.symbols(), (value, _) -> stored.add(value))) {
            column.symbols().forEach((symbol, _) -> survey(symbol));
        }
        if (hasWords || stored.isEmpty()) {
            return FieldType.of(ValueType.STRING);
        }
        return mode == ValueMode.CALCULATION ? FieldType.of(stored.narrowestType()) : typeOfNumbers();
    }

    /** The stored numbers, once a type has been decided from them. */
    NumberRange range() {
        return stored;
    }

    int longestDual() {
        return longestDual;
    }

    private FieldType typeOfNumbers() {
        if (claimed == FormatType.INTERVAL) {
            return FieldType.of(ValueType.DOUBLE);
        }
        if (claimed == FormatType.TIME && stored.isWithin(0, 1)) {
            return FieldType.of(ValueType.TIME);
        }
        if (stored.isCalendar()) {
            if (claimed == FormatType.TIME || claimed == FormatType.TIMESTAMP) {
                return FieldType.of(ValueType.TIMESTAMP);
            }
            if (claimed == FormatType.DATE || textsAreDates() || isTaggedSerials()) {
                return FieldType.of(stored.isWhole() ? ValueType.DATE : ValueType.TIMESTAMP);
            }
        }
        NumberRange meant = hasDuals ? new NumberRange() : stored;
        if (hasDuals && !allNumbers(symbol -> addSpelled(symbol, meant))) {
            return FieldType.of(ValueType.STRING);
        }
        if (hasLongDigits) {
            return meant.isFinite() && allNumbers(this::measure)
                    ? new FieldType(ValueType.DECIMAL, integerDigits + scale, scale)
                    : FieldType.of(ValueType.STRING);
        }
        boolean hasDecimals = claimed == FormatType.FIX || claimed == FormatType.MONEY;
        return FieldType.of(hasDecimals ? ValueType.DOUBLE : meant.narrowestType());
    }

    private boolean textsAreDates() {
        DateText text = new DateText();
        return hasDuals && allNumbers(symbol -> !symbol.hasText() || text.isFullDate(symbol));
    }

    private boolean isTaggedSerials() {
        List<String> tags = column.field().tags();
        return claimed == FormatType.UNKNOWN
                && (tags.contains("$date") || tags.contains("$timestamp"))
                && allNumbers(spelling::read);
    }

    private void survey(Symbol symbol) {
        if (symbol.hasNumber()) {
            stored.add(symbol.number());
            hasDuals |= symbol.hasText();
            longestDual = Math.max(longestDual, symbol.textLength());
        } else {
            hasWords |= symbol.textLength() > 0;
        }
    }

    private boolean addSpelled(Symbol symbol, NumberRange meant) {
        boolean spelled = spelling.read(symbol);
        meant.add(spelling.value());
        hasLongDigits |= spelling.longDigits() != null;
        return spelled;
    }

    private boolean measure(Symbol symbol) {
        boolean spelled = spelling.read(symbol);
        BigDecimal decimal = spelling.decimal();
        integerDigits = Math.max(integerDigits, decimal.precision() - decimal.scale());
        scale = Math.max(scale, decimal.scale());
        return spelled;
    }

    /** Whether each symbol is either a number that passes the test or the empty text, which then means NULL. */
    private boolean allNumbers(Predicate<Symbol> test) {
        Symbols.Reader symbols = column.symbols().reader();
        for (int number = 0; number < column.symbols().count(); number++) {
            Symbol symbol = symbols.get(number);
            if (!(symbol.hasNumber() ? test.test(symbol) : symbol.textLength() == 0)) {
                return false;
            }
        }
        return true;
    }
}
