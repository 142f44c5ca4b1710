package io.github.nifiqvd.core.table;

/**
 * How Qlik shows a field's numbers. It is a hint only: any field can hold any values.
 *
 * @param type UNKNOWN, ASCII, INTEGER, REAL, FIX, MONEY, DATE, TIME, TIMESTAMP or INTERVAL
 */
public record NumberFormat(
        String type,
        int decimals,
        boolean useThousands,
        String pattern,
        String decimalSeparator,
        String thousandsSeparator) {

    public static final NumberFormat UNKNOWN = of("UNKNOWN", "");

    public NumberFormat {
        HeaderText.check("A number format", pattern + decimalSeparator + thousandsSeparator);
    }

    public static NumberFormat of(String type, String pattern) {
        return new NumberFormat(type, 0, false, pattern, "", "");
    }
}
