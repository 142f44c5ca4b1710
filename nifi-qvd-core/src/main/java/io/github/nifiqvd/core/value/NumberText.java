package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.symbol.Symbol;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells whether a dual's text spells its number and, if so, which digits it means. Reused from symbol to symbol. */
final class NumberText {
    /** Qlik's parser and its arithmetic leave the last few bits of a number off the text's. */
    private static final double FEW_BITS = 2e-15;

    private final boolean money;
    private double value;
    private @Nullable BigDecimal longDigits;

    /** In a MONEY field any word beside the digits is a currency. */
    NumberText(boolean money) {
        this.money = money;
    }

    /** Reads a symbol that has a number. A bare number spells itself. */
    boolean read(Symbol symbol) {
        value = symbol.number();
        longDigits = null;
        if (!symbol.hasText() || readShortPlain(symbol.bytes(), symbol.textStart(), symbol.textLength())) {
            return true;
        }
        if (!Double.isFinite(value) || symbol.textLength() > Digits.LONGEST) {
            return false;
        }
        List<BigDecimal> meanings = Spellings.meanings(symbol.text(), money);
        return meanings.stream().anyMatch(this::adopt) || meanings.stream().anyMatch(this::isRounding);
    }

    /** The text's number where the stored one is only a few bits off it, else the stored one. */
    double value() {
        return value;
    }

    /** The text's digits if no double has them. */
    @Nullable
    BigDecimal longDigits() {
        return longDigits;
    }

    BigDecimal decimal() {
        return longDigits != null ? longDigits : new BigDecimal(Digits.shortest(value));
    }

    /** Nearly every dual is of this form, so it is read without allocating. */
    private boolean readShortPlain(byte[] bytes, int start, int length) {
        int end = start + length;
        int first = length > 0 && bytes[start] == '-' ? start + 1 : start;
        int point = -1;
        long digits = 0;
        if (end - first > Digits.SAFE + 1) {
            return false;
        }
        for (int at = first; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (point < 0 && (bytes[at] == '.' || bytes[at] == ',') && at + 1 < end) {
                point = at;
            } else {
                return false;
            }
        }
        int integerDigits = (point < 0 ? end : point) - first;
        if (integerDigits == 0 || integerDigits > Digits.SAFE || (integerDigits > 1 && bytes[first] == '0')) {
            return false;
        }
        double spelled = Digits.toDouble(first > start ? -digits : digits, point < 0 ? 0 : end - point - 1);
        return adopt(spelled);
    }

    private boolean adopt(double spelled) {
        boolean same = Double.isFinite(value) && Math.abs(spelled - value) <= Math.abs(value) * FEW_BITS;
        value = same ? spelled : value;
        return same;
    }

    private boolean adopt(BigDecimal spelled) {
        if (!adopt(spelled.doubleValue())) {
            return false;
        }
        longDigits = Digits.fit(spelled, value) ? null : spelled;
        return true;
    }

    /** {@code $181.18} spells 181.177, but the number knows better. */
    private boolean isRounding(BigDecimal spelled) {
        double allowed = spelled.ulp().doubleValue() / 2 + Math.abs(value) * 1e-13;
        return Double.isFinite(allowed) && Math.abs(spelled.doubleValue() - value) <= allowed;
    }
}
