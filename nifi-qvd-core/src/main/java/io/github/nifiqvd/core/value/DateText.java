package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.value.pattern.CalendarNames;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;

/**
 * Tells whether a dual's text is the full date that its number means, in any country's order: a day, a month and a
 * year of four digits, and perhaps a time. Reused from symbol to symbol.
 */
final class DateText {
    private static final int LONGEST_TEXT = 64;
    private static final int MONTH_NAME = 0;
    private static final double HALF_SECOND = 0.5 / Moment.SECONDS_PER_DAY;

    /** Up to year, month, day, hour, minute, second and fraction, each with its count of digits. */
    private final int[] parts = new int[7];

    private final int[] widths = new int[parts.length];
    private int count;
    private int halfDay;

    boolean isFullDate(Symbol dual) {
        double serial = dual.number();
        return dual.textLength() <= LONGEST_TEXT
                && split(dual.bytes(), dual.textStart(), dual.textStart() + dual.textLength())
                && (means(serial) || means(serial + HALF_SECOND));
    }

    private boolean split(byte[] bytes, int from, int end) {
        count = 0;
        halfDay = -1;
        int at = from;
        while (at < end) {
            int start = at++;
            if (isDigit(bytes[start])) {
                int number = bytes[start] - '0';
                for (; at < end && isDigit(bytes[at]); at++) {
                    number = number * 10 + bytes[at] - '0';
                }
                if (!addDigits(number, at - start)) {
                    return false;
                }
            } else if (isLetter(bytes[start])) {
                while (at < end && isLetter(bytes[at])) {
                    at++;
                }
                if (!addWord(bytes, start, at - start)) {
                    return false;
                }
            } else if (" -/.,:".indexOf(bytes[start]) < 0) {
                return false;
            }
        }
        return count >= 3 && count != 4;
    }

    private boolean addDigits(int number, int width) {
        if (count == 0 && width == 8) {
            return add(number / 10_000, 4) && add(number / 100 % 100, 2) && add(number % 100, 2);
        }
        return width <= (count == parts.length - 1 ? 9 : 4) && add(number, width);
    }

    private boolean addWord(byte[] bytes, int start, int length) {
        int first = bytes[start] & ~0x20;
        if (length == 1) {
            return count == 3 ? first == 'T' : count > 3 && first == 'Z';
        }
        if (length == 2) {
            halfDay = first == 'A' ? 0 : 1;
            return count > 3 && (first == 'A' || first == 'P') && (bytes[start + 1] & ~0x20) == 'M';
        }
        String word = new String(bytes, start, length, StandardCharsets.US_ASCII);
        int month = CalendarNames.MONTHS.find(word);
        return month > 0 ? count < 3 && add(month, MONTH_NAME) : CalendarNames.WEEKDAYS.find(word) > 0;
    }

    private boolean add(int number, int width) {
        if (count == parts.length) {
            return false;
        }
        parts[count] = number;
        widths[count++] = width;
        return true;
    }

    private boolean means(double serial) {
        double day = Math.floor(serial);
        LocalDate date = LocalDate.ofEpochDay(Moment.epochDayOf(day));
        return (is(date, 0, 1, 2) || is(date, 2, 1, 0) || is(date, 2, 0, 1)) && timeIs(serial - day);
    }

    private boolean is(LocalDate date, int year, int month, int day) {
        return widths[year] == 4
                && widths[day] != MONTH_NAME
                && parts[year] == date.getYear()
                && parts[month] == date.getMonthValue()
                && parts[day] == date.getDayOfMonth();
    }

    /** A text may leave out the seconds or all of the time, but may not tell another. */
    private boolean timeIs(double dayFraction) {
        if (count == 3) {
            return true;
        }
        int hour = halfDay < 0 ? parts[3] : parts[3] % 12 + 12 * halfDay;
        double shown = hour * 3600 + parts[4] * 60 + (count > 5 ? parts[5] : 0);
        return Math.abs(dayFraction * Moment.SECONDS_PER_DAY - shown) <= (count > 5 ? 1.001 : 60);
    }

    private static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }

    private static boolean isLetter(byte b) {
        return (b | 0x20) >= 'a' && (b | 0x20) <= 'z';
    }
}
