package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.symbol.SameValue;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.value.Digits;
import io.github.nifiqvd.core.value.Moment;
import java.math.BigDecimal;
import java.util.Arrays;

/** Orders values as their source did, even if they came as text: numbers and ISO times by size, the rest by bytes. */
final class ValueOrder {
    private ValueOrder() {}

    enum Scale {
        NUMBER,
        ISO_TIME,
        TEXT
    }

    static Scale scale(Symbol symbol) {
        if (symbol.hasNumber() || Digits.parse(symbol.text()) != null) {
            return Scale.NUMBER;
        }
        return Moment.parseIso(symbol.text()) != null ? Scale.ISO_TIME : Scale.TEXT;
    }

    /** NaN for a text that has none. Different values can have one size. */
    static double size(Symbol symbol) {
        if (symbol.hasNumber()) {
            return symbol.number();
        }
        BigDecimal digits = Digits.parse(symbol.text());
        Moment time = digits == null ? Moment.parseIso(symbol.text()) : null;
        return digits != null ? digits.doubleValue() : time != null ? time.serial() : Double.NaN;
    }

    static int compareBytes(Symbol a, Symbol b) {
        return Arrays.compareUnsigned(
                a.bytes(),
                a.textStart(),
                a.textStart() + a.textLength(),
                b.bytes(),
                b.textStart(),
                b.textStart() + b.textLength());
    }

    /** For two values of one scale. */
    static int compare(Symbol a, Symbol b) {
        int bySize = Double.compare(size(a), size(b));
        return bySize != 0 ? bySize : compareTied(a, b);
    }

    /** For two values of one size, such as sequences of 35 digits. */
    static int compareTied(Symbol a, Symbol b) {
        BigDecimal first = Digits.parse(a.toString());
        BigDecimal second = Digits.parse(b.toString());
        if (first != null && second != null) {
            return first.compareTo(second);
        }
        boolean textsDecide = Double.isNaN(size(a)) || SameValue.outdoesNumber(a) || SameValue.outdoesNumber(b);
        return textsDecide ? compareBytes(a, b) : 0;
    }
}
