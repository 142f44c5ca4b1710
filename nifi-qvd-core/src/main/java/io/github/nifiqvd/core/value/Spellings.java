package io.github.nifiqvd.core.value;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ways in which people write numbers, as against codes ({@code 0901}, {@code 845E84}) and labels ({@code Q1}). */
final class Spellings {
    static final String GROUP_MARKS = ".,' \u00a0\u202f\u2019";
    /** One digit before the point, and a point or a sign to tell it from a code. */
    private static final Pattern SCIENTIFIC = Pattern.compile("-?[1-9](?:[.,][0-9]++[eE][+-]?|[eE][+-])[0-9]{1,3}");

    private static final Pattern CURRENCY_SIGN = Pattern.compile("\\p{L}{0,3}\\p{Sc}\\p{L}{0,3}");
    private static final Pattern CURRENCY_WORD = Pattern.compile("(?i)(?:kr|zł|kč|ft|s?fr|rs|lei|лв|руб|р|r)\\.?");
    private static final Set<String> CURRENCY_CODES = Currency.getAvailableCurrencies().stream()
            .map(Currency::getCurrencyCode)
            .collect(Collectors.toUnmodifiableSet());

    private Spellings() {}

    /** Each number that the text can mean: none for a code, and two for {@code 1,234}. */
    static List<BigDecimal> meanings(String text, boolean anyWordIsCurrency) {
        int start = 0;
        int end = text.length();
        while (start < end && !isDigit(text.charAt(start))) {
            start++;
        }
        while (end > start && !isDigit(text.charAt(end - 1))) {
            end--;
        }
        if (start == end) {
            return List.of();
        }
        if (text.indexOf('e', start, end) > 0 || text.indexOf('E', start, end) > 0) {
            Matcher scientific = SCIENTIFIC.matcher(text.strip().replace('\u2212', '-'));
            return scientific.matches()
                    ? List.of(new BigDecimal(scientific.group().replace(',', '.')))
                    : List.of();
        }
        boolean startsWithMark = start > 0 && ".,".indexOf(text.charAt(start - 1)) >= 0;
        if (startsWithMark && (start == 1 || !Character.isLetter(text.charAt(start - 2)))) {
            start--;
        }
        String digits = text.substring(start, end);
        List<BigDecimal> meanings = new ArrayList<>(2);
        for (char decimalMark : new char[] {'.', ','}) {
            BigDecimal number = unsigned(digits, decimalMark, GROUP_MARKS);
            if (number != null) {
                number = decorate(number, text.substring(0, start), text.substring(end), anyWordIsCurrency);
            }
            if (number != null) {
                meanings.add(number);
            }
        }
        return List.copyOf(meanings);
    }

    /** A number with nothing around it but a minus sign, under known separators. Null for any other text. */
    static @Nullable BigDecimal number(String text, char decimalMark, String groupMarks) {
        if (text.isEmpty() || text.length() > Digits.LONGEST || !isDigit(text.charAt(text.length() - 1))) {
            return null;
        }
        boolean negative = text.charAt(0) == '-';
        BigDecimal number = unsigned(negative ? text.substring(1) : text, decimalMark, groupMarks);
        if (number != null) {
            return negative ? number.negate() : number;
        }
        boolean scientific = text.indexOf(decimalMark == '.' ? ',' : '.') < 0
                && SCIENTIFIC.matcher(text).matches();
        return scientific ? new BigDecimal(text.replace(',', '.')) : null;
    }

    /** Digits, at most one decimal mark, and one of the group marks in the right places or none. No leading zero. */
    private static @Nullable BigDecimal unsigned(String text, char decimalMark, String groupMarks) {
        int point = text.indexOf(decimalMark);
        int integerEnd = point < 0 ? text.length() : point;
        if (text.isEmpty() || point == text.length() - 1 || (integerEnd > 1 && text.charAt(0) == '0')) {
            return null;
        }
        char[] plain = new char[text.length()];
        int length = 0;
        int lastMark = -1;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (isDigit(c) || at == point) {
                plain[length++] = at == point ? '.' : c;
                continue;
            }
            // Groups before the last may have two digits, as in India.
            int group = at - lastMark - 1;
            boolean fits = lastMark < 0
                    ? groupMarks.indexOf(c) >= 0 && group >= 1 && text.charAt(0) != '0'
                    : c == text.charAt(lastMark) && group >= 2;
            if (!fits || group > 3 || at > integerEnd) {
                return null;
            }
            lastMark = at;
        }
        return lastMark < 0 || integerEnd - lastMark == 4 ? new BigDecimal(plain, 0, length) : null;
    }

    /** Applies the sign and the percent sign around the digits. Null if anything but a currency is left over. */
    private static @Nullable BigDecimal decorate(BigDecimal number, String before, String after, boolean money) {
        String rest = (before + after).replace('\u2212', '-');
        boolean bracketed = before.contains("(") && after.contains(")");
        boolean negative = bracketed || rest.contains("-");
        boolean percent = rest.contains("%");
        rest = without(bracketed ? without(without(rest, '('), ')') : without(rest, '-'), '%');
        // A plus before a whole number is more often a telephone's.
        if (!negative && before.contains("+") && (percent || number.scale() > 0)) {
            rest = without(rest, '+');
        }
        rest = rest.replace('\u00a0', ' ').replace('\u202f', ' ').strip();
        if (!rest.isEmpty() && !money && !isCurrency(rest, number.scale() == 2)) {
            return null;
        }
        BigDecimal scaled = percent ? number.scaleByPowerOfTen(-2) : number;
        return negative ? scaled.negate() : scaled;
    }

    /** Letters alone need cents beside them: {@code TOP 10} is no sum of Tongan money. */
    private static boolean isCurrency(String word, boolean hasCents) {
        return CURRENCY_SIGN.matcher(word).matches()
                || (hasCents
                        && (CURRENCY_CODES.contains(word)
                                || CURRENCY_WORD.matcher(word).matches()));
    }

    private static String without(String text, char once) {
        int at = text.indexOf(once);
        return at < 0 ? text : text.substring(0, at) + text.substring(at + 1);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
