package io.github.nifiqvd.core.value.pattern;

import io.github.nifiqvd.core.value.pattern.Token.Kind;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one text by a pattern. Most texts that are tried are no dates, so a mismatch is null, not an exception. */
final class DateParser {
    static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);

    /** Two-digit years mean 1970 to 2069. A sliding window would make a file's meaning depend on the day it is read. */
    private static final int CENTURY_PIVOT = 70;

    private final List<Token> tokens;
    private final String text;
    private int at;
    private int year = -1;
    private int month;
    private int day = 1;
    private int hour;
    private int minute;
    private int second;
    private int nano;
    private int halfDay = -1;

    DateParser(List<Token> tokens, String text) {
        this.tokens = tokens;
        this.text = text;
    }

    @Nullable
    LocalDateTime parse() {
        for (int i = 0; i < tokens.size(); i++) {
            boolean absent = tokens.get(i).kind() == Kind.OPEN && !bracketIsPresent(i);
            while (absent && i + 1 < tokens.size() && tokens.get(i).kind() != Kind.CLOSE) {
                i++;
            }
            if (!absent && !read(i)) {
                return null;
            }
        }
        return at == text.length() ? result() : null;
    }

    private boolean bracketIsPresent(int open) {
        if (open + 1 == tokens.size()) {
            return false;
        }
        Token first = tokens.get(open + 1);
        return first.kind() == Kind.LITERAL ? text.startsWith(first.text(), at) : at < text.length();
    }

    private boolean read(int index) {
        Token token = tokens.get(index);
        // With a separator on both sides, 1.2.2020 is as clear as 01.02.2020.
        boolean packed = isDigits(index - 1) || isDigits(index + 1);
        int least = packed ? Math.min(token.width(), 2) : 1;
        return switch (token.kind()) {
            case YEAR -> readYear(token.width());
            case MONTH -> (month = token.isDigits() ? digits(least, 2) : CalendarNames.MONTHS.find(word())) > 0;
            case DAY -> (day = digits(least, 2)) > 0;
            case WEEKDAY -> token.width() <= 2 ? digits(1, 2) >= 0 : CalendarNames.WEEKDAYS.find(word()) > 0;
            case HOUR -> (hour = digits(least, 2)) >= 0;
            case MINUTE -> (minute = digits(Math.min(token.width(), 2), 2)) >= 0;
            case SECOND -> (second = digits(Math.min(token.width(), 2), 2)) >= 0;
            case FRACTION -> readFraction();
            case MERIDIEM -> (halfDay = skip("AM") ? 0 : skip("PM") ? 1 : -1) >= 0;
            case OPEN, CLOSE -> true;
            case LITERAL -> skip(token.text());
        };
    }

    private boolean isDigits(int index) {
        return index >= 0 && index < tokens.size() && tokens.get(index).isDigits();
    }

    private boolean readYear(int width) {
        int digits = width <= 2 ? digits(2, 2) : digits(4, 4);
        year = width <= 2 ? digits + (digits < CENTURY_PIVOT ? 2000 : 1900) : digits;
        return digits >= 0 && year > 0;
    }

    private boolean readFraction() {
        int start = at;
        nano = digits(1, Token.NANO_DIGITS);
        for (int count = at - start; nano > 0 && count < Token.NANO_DIGITS; count++) {
            nano *= 10;
        }
        return nano >= 0;
    }

    /** The number of the next digits, or -1 if there are too few. */
    private int digits(int least, int most) {
        int start = at;
        int number = 0;
        while (at < text.length() && at - start < most && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            number = number * 10 + text.charAt(at++) - '0';
        }
        return at - start < least ? -1 : number;
    }

    private String word() {
        int start = at;
        while (at < text.length() && Character.isLetter(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    private boolean skip(String literal) {
        boolean found = text.regionMatches(true, at, literal, 0, literal.length());
        at += found ? literal.length() : 0;
        return found;
    }

    private @Nullable LocalDateTime result() {
        if (hour > (halfDay < 0 ? 23 : 12) || minute > 59 || second > 59) {
            return null;
        }
        int hourOfDay = halfDay < 0 ? hour : hour % 12 + 12 * halfDay;
        if (year < 0 && month == 0) {
            return LocalDateTime.of(DAY_ZERO.toLocalDate(), LocalTime.of(hourOfDay, minute, second, nano));
        }
        if (year < 0 || month < 1 || month > 12 || day > Month.of(month).length(Year.isLeap(year))) {
            return null;
        }
        return LocalDateTime.of(year, month, day, hourOfDay, minute, second, nano);
    }
}
