package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import org.jspecify.annotations.Nullable;

/** Builds the symbols of numbers and times. Each result is overwritten by the next. */
final class ValueSymbols {
    private final WriteOptions options;
    private final SymbolBuffer symbol;
    private final byte[] digits = new byte[Digits.LONGEST_SHORT];
    private final Moment readBack = new Moment();

    ValueSymbols(WriteOptions options, SymbolBuffer symbol) {
        this.symbol = symbol;
        this.options = options;
    }

    Symbol bare(double number) {
        return symbol.narrowest(number);
    }

    Symbol integer(long value) {
        return value == (int) value ? symbol.integer((int) value) : shortDecimal(value, 0);
    }

    Symbol text(byte[] utf8, int start, int length) {
        return symbol.text(utf8, start, length);
    }

    Symbol dual(double number, String text) {
        return symbol.narrowest(number, text);
    }

    Symbol shortDecimal(long unscaled, int scale) {
        int start = Digits.write(unscaled, scale, digits);
        return symbol.narrowest(Digits.toDouble(unscaled, scale), digits, start, digits.length - start);
    }

    /** For a moment in range. Without a spelling of its own, it gets that of the options. */
    Symbol moment(Moment value, ValueType type, @Nullable String spelled) {
        double serial = value.serial();
        if (!value.isWholeMillis()
                && !value.isAt(type == ValueType.TIME ? readBack.setTimeSerial(serial) : readBack.setSerial(serial))) {
            // Only an ISO text brings this time back, and its number must not be another time's by right.
            double own = readBack.serial() == serial ? neighbour(serial, value) : serial;
            return iso(own, value, type);
        }
        DatePattern pattern = options.format(type);
        if (spelled == null && pattern.equals(WriteOptions.DEFAULT.format(type))) {
            return iso(serial, value, type);
        }
        return dual(serial, spelled != null ? spelled : pattern.format(value.toLocalDateTime()));
    }

    private Symbol iso(double serial, Moment value, ValueType type) {
        return symbol.narrowest(serial, IsoText.ROOM, (text, at) -> IsoText.write(value, type, text, at));
    }

    private double neighbour(double serial, Moment value) {
        boolean later = value.nanoOfDay() > readBack.nanoOfDay() && Math.nextUp(serial) < Math.floor(serial) + 1;
        return later ? Math.nextUp(serial) : Math.nextDown(serial);
    }
}
