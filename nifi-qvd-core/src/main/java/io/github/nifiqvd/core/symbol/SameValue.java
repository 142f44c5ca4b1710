package io.github.nifiqvd.core.symbol;

import java.math.BigDecimal;

/** Equal numbers are one value, as in Qlik, unless a text holds digits that the double had to drop. */
public final class SameValue {
    private static final int DOUBLE_DIGITS = 15;
    private static final int SECONDS_LENGTH = "2000-01-01 00:00:00".length();
    private static final int MILLISECONDS_LENGTH = "2000-01-01 00:00:00.000".length();

    private SameValue() {}

    public static boolean test(Symbol a, Symbol b) {
        if (!a.hasNumber() || !b.hasNumber()) {
            return a.hasNumber() == b.hasNumber() && a.hasSameText(b);
        }
        if (a.key() != b.key()) {
            return false;
        }
        if (a.hasSameText(b) || !(outdoesNumber(a) || outdoesNumber(b))) {
            return true;
        }
        if (isIsoTimestamp(a) || isIsoTimestamp(b)) {
            return !isIsoTimestamp(a) || !isIsoTimestamp(b) || fraction(a).compareTo(fraction(b)) == 0;
        }
        return !Double.isFinite(a.number()) || decimal(a).compareTo(decimal(b)) == 0;
    }

    /** Whether this is a dual whose text may be more exact than its number: a long decimal or a very fine time. */
    public static boolean outdoesNumber(Symbol symbol) {
        if (symbol.textLength() <= DOUBLE_DIGITS || !symbol.hasNumber()) {
            return false;
        }
        return isIsoTimestamp(symbol) ? symbol.textLength() > MILLISECONDS_LENGTH : digits(symbol) > DOUBLE_DIGITS;
    }

    private static boolean isIsoTimestamp(Symbol symbol) {
        byte[] text = symbol.bytes();
        int at = symbol.textStart();
        return symbol.textLength() >= SECONDS_LENGTH
                && text[at + 4] == '-'
                && text[at + 7] == '-'
                && text[at + 16] == ':';
    }

    private static BigDecimal fraction(Symbol timestamp) {
        String rest = timestamp
                .text()
                .substring(Math.min(SECONDS_LENGTH, timestamp.text().length()));
        return rest.matches("\\.[0-9]{1,30}") ? new BigDecimal(rest) : BigDecimal.ZERO;
    }

    private static BigDecimal decimal(Symbol symbol) {
        return digits(symbol) > DOUBLE_DIGITS
                ? new BigDecimal(symbol.text().replace(',', '.'))
                : BigDecimal.valueOf(symbol.number());
    }

    /** The significant digits of a plain decimal; 0 for any other text. */
    private static int digits(Symbol symbol) {
        byte[] text = symbol.bytes();
        int start = symbol.textStart();
        int counted = 0;
        int significant = 0;
        int marks = 0;
        for (int at = start; at < start + symbol.textLength(); at++) {
            byte c = text[at];
            if (c >= '1' && c <= '9') {
                significant = ++counted;
            } else if (c == '0') {
                counted += counted > 0 ? 1 : 0;
            } else if ((c == '.' || c == ',') ? ++marks > 1 : (c != '-' || at > start)) {
                return 0;
            }
        }
        return significant;
    }
}
