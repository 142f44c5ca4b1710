package io.github.nifiqvd.core.value.pattern;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** A Qlik number pattern such as {@code $#,##0.00;($#,##0.00)}, in which the separators are the field's own. */
public final class NumberPattern {
    private static final int SIGNIFICANT_DIGITS = 14;
    private static final String GENERAL = "#".repeat(SIGNIFICANT_DIGITS);
    private static final MathContext GENERAL_ROUNDING = new MathContext(SIGNIFICANT_DIGITS, RoundingMode.HALF_UP);
    private static final int SMALLEST_PLAIN_EXPONENT = -4;

    private final String decimalSeparator;
    private final @Nullable NumberLayout positive;
    private final @Nullable NumberLayout negative;

    /** Empty separators mean the usual ones. A pattern without digits, or of 14 {@code #}, is Qlik's general format. */
    public NumberPattern(String pattern, String decimalSeparator, String thousandsSeparator) {
        this.decimalSeparator = decimalSeparator.isEmpty() ? "." : decimalSeparator;
        String usualThousands = this.decimalSeparator.equals(",") ? "." : ",";
        String thousands = thousandsSeparator.isEmpty() ? usualThousands : thousandsSeparator;
        String[] parts = pattern.split(";", 3);
        positive = pattern.equals(GENERAL) ? null : NumberLayout.of(parts[0], this.decimalSeparator, thousands);
        negative = parts.length > 1 ? NumberLayout.of(parts[1], this.decimalSeparator, thousands) : null;
    }

    public String format(double number) {
        if (!Double.isFinite(number)) {
            return Double.toString(number);
        }
        if (positive == null && number == (int) number) {
            return Integer.toString((int) number);
        }
        // Rounding starts from the shortest decimal form, so 1.005 shows as 1.01 although its double is a little less.
        return format(number == (int) number ? BigDecimal.valueOf((int) number) : BigDecimal.valueOf(number));
    }

    public String format(BigDecimal number) {
        if (positive == null) {
            return general(number).replace(".", decimalSeparator);
        }
        if (number.signum() >= 0) {
            return positive.format(number);
        }
        return negative == null ? "-" + positive.format(number.negate()) : negative.format(number.negate());
    }

    /** As C's {@code %.14g}, which is what Qlik's own texts show. */
    private static String general(BigDecimal number) {
        BigDecimal rounded = number.round(GENERAL_ROUNDING).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= SMALLEST_PLAIN_EXPONENT && exponent < SIGNIFICANT_DIGITS) {
            return rounded.toPlainString();
        }
        String mantissa = rounded.scaleByPowerOfTen(-exponent).toPlainString();
        return mantissa + (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }
}
