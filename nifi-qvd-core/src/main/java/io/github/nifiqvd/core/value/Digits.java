package io.github.nifiqvd.core.value;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Numbers as plain decimal digits, with no exponent. */
public final class Digits {
    /** Every decimal of this many digits has a double of its own. */
    static final int SAFE = 15;

    /** Room for any short decimal. */
    static final int LONGEST_SHORT = 24;

    /** More than any double has, and than any database's decimal that is not free-form. */
    static final int LONGEST = 1100;

    private static final long SHORT_LIMIT = 1_000_000_000_000_000L;
    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };

    private Digits() {}

    /** The fewest digits that mean this double and no other. */
    public static String shortest(double number) {
        if (number == (long) number && Math.abs(number) < SHORT_LIMIT) {
            return Long.toString((long) number);
        }
        String text = Double.toString(number);
        return text.indexOf('E') < 0 ? text : shortest(new BigDecimal(text));
    }

    public static String shortest(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    /** The number that a text spells with a point and no grouping. Null for anything else, such as {@code 007}. */
    public static @Nullable BigDecimal parse(String text) {
        return Spellings.number(text, '.', "");
    }

    /** Whether digits and power of ten are both exact as doubles, so that one division rounds them correctly. */
    static boolean isShort(long unscaled, int scale) {
        return unscaled > -SHORT_LIMIT && unscaled < SHORT_LIMIT && scale >= 0 && scale < POWERS_OF_TEN.length;
    }

    /** Whether the decimal's nearest double brings all of its digits back. */
    public static boolean fit(BigDecimal decimal, double nearest) {
        return Double.isFinite(nearest)
                && ((decimal.precision() <= SAFE && Math.abs(nearest) >= Double.MIN_NORMAL)
                        || BigDecimal.valueOf(nearest).compareTo(decimal) == 0);
    }

    static double toDouble(long unscaled, int scale) {
        return unscaled / POWERS_OF_TEN[scale];
    }

    /** Writes a short decimal so that it ends where the array does, and returns where it starts. */
    static int write(long unscaled, int scale, byte[] text) {
        int at = text.length;
        long rest = Math.abs(unscaled);
        for (int place = 0; rest > 0 || place <= scale; place++) {
            if (place == scale && scale > 0) {
                text[--at] = '.';
            }
            text[--at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        if (unscaled < 0) {
            text[--at] = '-';
        }
        return at;
    }
}
