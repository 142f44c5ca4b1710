package io.github.nifiqvd.core.value.pattern;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The positive or the negative part of a number pattern. */
record NumberLayout(
        String prefix,
        int minimumDigits,
        int groupSize,
        String thousandsSeparator,
        String decimalSeparator,
        int minimumDecimals,
        int maximumDecimals,
        String suffix,
        boolean percent) {

    /** Null when the part has no place for a digit. */
    static @Nullable NumberLayout of(String part, String decimalSeparator, String thousandsSeparator) {
        int start = 0;
        boolean quoted = false;
        while (start < part.length() && (quoted || !isPlace(part, start))) {
            quoted ^= part.charAt(start++) == '\'';
        }
        if (start == part.length()) {
            return null;
        }
        int integerEnd = start;
        int lastGroup = -1;
        while (true) {
            if (isPlace(part, integerEnd)) {
                integerEnd++;
            } else if (!thousandsSeparator.equals(decimalSeparator)
                    && continuesWith(part, integerEnd, thousandsSeparator)) {
                integerEnd += thousandsSeparator.length();
                lastGroup = integerEnd;
            } else {
                break;
            }
        }
        boolean hasDecimals = continuesWith(part, integerEnd, decimalSeparator);
        int decimalsStart = hasDecimals ? integerEnd + decimalSeparator.length() : integerEnd;
        int end = decimalsStart;
        while (isPlace(part, end)) {
            end++;
        }
        String prefix = part.substring(0, start);
        String suffix = part.substring(end);
        return new NumberLayout(
                prefix.replace("'", ""),
                (int) part.substring(start, integerEnd)
                        .chars()
                        .filter(c -> c == '0')
                        .count(),
                lastGroup < 0 ? 0 : integerEnd - lastGroup,
                thousandsSeparator,
                decimalSeparator,
                part.substring(decimalsStart, end).lastIndexOf('0') + 1,
                end - decimalsStart,
                suffix.replace("'", ""),
                (prefix + suffix).replaceAll("'[^']*+'", "").contains("%"));
    }

    private static boolean isPlace(String part, int at) {
        return at < part.length() && (part.charAt(at) == '0' || part.charAt(at) == '#');
    }

    private static boolean continuesWith(String part, int at, String separator) {
        return part.startsWith(separator, at) && isPlace(part, at + separator.length());
    }

    String format(BigDecimal magnitude) {
        String digits = (percent ? magnitude.scaleByPowerOfTen(2) : magnitude)
                .setScale(maximumDecimals, RoundingMode.HALF_UP)
                .toPlainString();
        int point = maximumDecimals == 0 ? digits.length() : digits.length() - maximumDecimals - 1;
        StringBuilder text = new StringBuilder(prefix);
        for (int place = Math.max(point, minimumDigits); place > 0; place--) {
            text.append(place > point ? '0' : digits.charAt(point - place));
            if (groupSize > 0 && place > 1 && (place - 1) % groupSize == 0) {
                text.append(thousandsSeparator);
            }
        }
        int decimals = maximumDecimals;
        while (decimals > minimumDecimals && digits.charAt(point + decimals) == '0') {
            decimals--;
        }
        if (decimals > 0) {
            text.append(decimalSeparator).append(digits, point + 1, point + 1 + decimals);
        }
        return text.append(suffix).toString();
    }
}
