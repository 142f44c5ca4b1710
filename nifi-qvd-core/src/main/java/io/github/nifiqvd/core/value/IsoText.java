package io.github.nifiqvd.core.value;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** ISO dates and times as bytes. A table can have a different timestamp in every row, so no formatter is used. */
final class IsoText {
    static final int LONGEST = 29;

    private static final int DATE_LENGTH = 10;
    private static final int TIME_LENGTH = 8;

    private IsoText() {}

    static String format(Moment moment, ValueType type) {
        if (!moment.isInRange()) {
            if (moment.epochDay() < LocalDate.MIN.toEpochDay() || moment.epochDay() > LocalDate.MAX.toEpochDay()) {
                return moment.epochDay() < 0 ? "-infinity" : "infinity";
            }
            String date = LocalDate.ofEpochDay(moment.epochDay()).toString();
            Moment time = new Moment().set(Moment.SERIAL_ZERO, moment.nanoOfDay());
            return type == ValueType.DATE ? date : date + " " + format(time, ValueType.TIME);
        }
        byte[] text = new byte[LONGEST];
        return new String(text, 0, write(moment, type, text), StandardCharsets.ISO_8859_1);
    }

    /** Writes a moment of the years 1 to 9999, and returns the length. */
    static int write(Moment moment, ValueType type, byte[] text) {
        int at = 0;
        if (type != ValueType.TIME) {
            LocalDate date = LocalDate.ofEpochDay(moment.epochDay());
            putTwo(text, 0, date.getYear() / 100);
            putTwo(text, 2, date.getYear() % 100);
            putTwo(text, 5, date.getMonthValue());
            putTwo(text, 8, date.getDayOfMonth());
            text[4] = '-';
            text[7] = '-';
            if (type == ValueType.DATE) {
                return DATE_LENGTH;
            }
            text[DATE_LENGTH] = ' ';
            at = DATE_LENGTH + 1;
        }
        int seconds = (int) (moment.nanoOfDay() / 1_000_000_000);
        int nanos = (int) (moment.nanoOfDay() % 1_000_000_000);
        putTwo(text, at, seconds / 3600);
        putTwo(text, at + 3, seconds / 60 % 60);
        putTwo(text, at + 6, seconds % 60);
        text[at + 2] = ':';
        text[at + 5] = ':';
        at += TIME_LENGTH;
        if (nanos == 0) {
            return at;
        }
        text[at] = '.';
        at++;
        for (int rest = nanos; rest != 0; rest = rest % 1_000_000 * 1000, at += 3) {
            text[at] = (byte) ('0' + rest / 100_000_000);
            putTwo(text, at + 1, rest / 1_000_000 % 100);
        }
        return at;
    }

    private static void putTwo(byte[] text, int at, int number) {
        text[at] = (byte) ('0' + number / 10);
        text[at + 1] = (byte) ('0' + number % 10);
    }

    /** Reads a date, a time, or both with a space or a T between them. */
    static boolean parse(byte[] text, int start, int length, Moment result) {
        if (length < TIME_LENGTH || length > LONGEST) {
            return false;
        }
        if (text[start + 2] == ':') {
            return parseTime(text, start, length, Moment.SERIAL_ZERO, result);
        }
        if (length < DATE_LENGTH || text[start + 4] != '-' || text[start + 7] != '-') {
            return false;
        }
        int year = number(text, start, 4);
        int month = number(text, start + 5, 2);
        int day = number(text, start + 8, 2);
        if (year < 1
                || month < 1
                || month > 12
                || day < 1
                || day > Month.of(month).length(Year.isLeap(year))) {
            return false;
        }
        long epochDay = LocalDate.of(year, month, day).toEpochDay();
        if (length == DATE_LENGTH) {
            result.set(epochDay, 0);
            return true;
        }
        byte separator = text[start + DATE_LENGTH];
        return (separator == ' ' || separator == 'T')
                && parseTime(text, start + DATE_LENGTH + 1, length - DATE_LENGTH - 1, epochDay, result);
    }

    private static boolean parseTime(byte[] text, int start, int length, long epochDay, Moment result) {
        if (length < TIME_LENGTH || text[start + 2] != ':' || text[start + 5] != ':') {
            return false;
        }
        int hour = number(text, start, 2);
        int minute = number(text, start + 3, 2);
        int second = number(text, start + 6, 2);
        int nanos = 0;
        if (length > TIME_LENGTH) {
            int decimals = length - TIME_LENGTH - 1;
            if (text[start + TIME_LENGTH] != '.' || decimals < 1 || decimals > 9) {
                return false;
            }
            nanos = number(text, start + TIME_LENGTH + 1, decimals);
            for (; decimals < 9; decimals++) {
                nanos *= 10;
            }
        }
        if ((hour | minute | second | nanos) < 0 || hour > 23 || minute > 59 || second > 59) {
            return false;
        }
        result.set(epochDay, (hour * 3600L + minute * 60L + second) * 1_000_000_000 + nanos);
        return true;
    }

    /** -1 unless all are digits. */
    private static int number(byte[] text, int start, int width) {
        int number = 0;
        for (int at = start; at < start + width; at++) {
            int digit = text[at] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }
}
