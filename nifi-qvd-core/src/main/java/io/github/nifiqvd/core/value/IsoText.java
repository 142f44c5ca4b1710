package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.storage.LittleEndian;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.stream.IntStream;

/** ISO dates and times as bytes. A table can have a different timestamp in every row, so no formatter is used. */
final class IsoText {
    private static final int LONGEST = 29;

    /** Digits are stored four bytes at a time. */
    static final int ROOM = LONGEST + 1;

    private static final int DATE_LENGTH = 10;
    private static final int TIME_LENGTH = 8;

    private static final int[] TWO_DIGITS = IntStream.range(0, 100)
            .map(number -> ('0' + number / 10) | ('0' + number % 10) << 8)
            .toArray();

    private IsoText() {}

    static String format(Moment moment, ValueType type) {
        if (!moment.isInRange()) {
            if (moment.epochDay() < LocalDate.MIN.toEpochDay() || moment.epochDay() > LocalDate.MAX.toEpochDay()) {
                return moment.epochDay() < 0 ? "-infinity" : "infinity";
            }
            String date = moment.toLocalDate().toString();
            Moment time = new Moment().set(Moment.SERIAL_ZERO, moment.nanoOfDay());
            return type == ValueType.DATE ? date : date + " " + format(time, ValueType.TIME);
        }
        byte[] text = new byte[ROOM];
        return new String(text, 0, write(moment, type, text, 0), StandardCharsets.ISO_8859_1);
    }

    /** Writes a moment of the years 1 to 9999, and returns where it ends. */
    static int write(Moment moment, ValueType type, byte[] text, int start) {
        if (type == ValueType.TIME) {
            return writeTime(moment.nanoOfDay(), text, start);
        }
        LocalDate date = moment.toLocalDate();
        long year = twoDigits(date.getYear() / 100) | twoDigits(date.getYear() % 100) << 16;
        LittleEndian.putLong(
                text, start, year | (long) '-' << 32 | twoDigits(date.getMonthValue()) << 40 | (long) '-' << 56);
        LittleEndian.putInt(text, start + Long.BYTES, (int) twoDigits(date.getDayOfMonth()) | ' ' << 16);
        return type == ValueType.DATE
                ? start + DATE_LENGTH
                : writeTime(moment.nanoOfDay(), text, start + DATE_LENGTH + 1);
    }

    private static int writeTime(long nanoOfDay, byte[] text, int start) {
        int seconds = (int) (nanoOfDay / 1_000_000_000);
        long digits = twoDigits(seconds / 3600) | twoDigits(seconds / 60 % 60) << 24 | twoDigits(seconds % 60) << 48;
        LittleEndian.putLong(text, start, digits | ':' << 16 | (long) ':' << 40);
        int at = start + TIME_LENGTH;
        int nanos = (int) (nanoOfDay % 1_000_000_000);
        if (nanos == 0) {
            return at;
        }
        text[at] = '.';
        at++;
        for (int rest = nanos; rest != 0; rest = rest % 1_000_000 * 1000, at += 3) {
            LittleEndian.putInt(text, at, ('0' + rest / 100_000_000) | (int) twoDigits(rest / 1_000_000 % 100) << 8);
        }
        return at;
    }

    /** Two characters, the first in the low byte. */
    private static long twoDigits(int number) {
        return TWO_DIGITS[number];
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
