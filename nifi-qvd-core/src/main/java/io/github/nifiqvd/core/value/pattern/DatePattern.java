package io.github.nifiqvd.core.value.pattern;

import io.github.nifiqvd.core.value.pattern.Token.Kind;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A Qlik pattern for dates, times, timestamps or intervals, such as {@code M/D/YYYY h:mm:ss[.fff] TT}. */
public final class DatePattern {
    public static final DatePattern ISO_DATE = new DatePattern("YYYY-MM-DD");
    public static final DatePattern ISO_TIME = new DatePattern("hh:mm:ss[.fff]");
    public static final DatePattern ISO_TIMESTAMP = new DatePattern("YYYY-MM-DD hh:mm:ss[.fff]");

    private static final long MILLIS_PER_DAY = 86_400_000;

    private final String pattern;
    private final List<Token> tokens;
    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final int fractionDigits;

    /** Literals before any bracket that have no other case. Most texts that are tried are no dates, and lack one. */
    private final char[] requiredMarks;

    /** Any text is a pattern: what is not a code is a literal. */
    public DatePattern(String pattern) {
        this.pattern = pattern;
        tokens = Token.split(pattern);
        int digits = 0;
        for (Token token : tokens) {
            kinds.add(token.kind());
            digits = Math.max(digits, token.kind() == Kind.FRACTION ? token.width() : 0);
        }
        fractionDigits = digits;
        requiredMarks = tokens.stream()
                .takeWhile(token -> token.kind() != Kind.OPEN)
                .filter(token -> token.kind() == Kind.LITERAL)
                .flatMapToInt(token -> token.text().chars())
                .filter(mark -> mark < 'A')
                .distinct()
                .mapToObj(Character::toString)
                .collect(Collectors.joining())
                .toCharArray();
    }

    public boolean hasDate() {
        return kinds.contains(Kind.YEAR) || kinds.contains(Kind.MONTH) || kinds.contains(Kind.DAY);
    }

    public boolean hasTime() {
        return kinds.contains(Kind.HOUR) || kinds.contains(Kind.MINUTE) || kinds.contains(Kind.SECOND);
    }

    public int fractionDigits() {
        return fractionDigits;
    }

    /** Whether a text of this pattern tells one moment: a date needs its year and month, a time its hour. */
    public boolean canParse() {
        boolean dateIsWhole = kinds.contains(Kind.YEAR) && kinds.contains(Kind.MONTH);
        return (hasDate() ? dateIsWhole : hasTime()) && (!hasTime() || kinds.contains(Kind.HOUR));
    }

    /** Null unless the whole text fits and is a real date. A time alone falls on Qlik's day 0. */
    public @Nullable LocalDateTime parse(String text) {
        for (char mark : requiredMarks) {
            if (text.indexOf(mark) < 0) {
                return null;
            }
        }
        return canParse() ? new DateParser(tokens, text).parse() : null;
    }

    /** Units that the pattern lacks are cut off. A bracketed fraction shows every digit that is not 0, or none. */
    public String format(LocalDateTime time) {
        int hour = kinds.contains(Kind.MERIDIEM) ? (time.getHour() + 11) % 12 + 1 : time.getHour();
        return format(time, time.getDayOfMonth(), hour, time.getMinute(), time.getSecond());
    }

    /** A length of time, rounded to milliseconds. The pattern's largest unit takes all that is above it. */
    public String formatInterval(double days) {
        long millis = Math.round(Math.abs(days) * MILLIS_PER_DAY);
        long seconds = millis / 1000;
        long wholeDays = kinds.contains(Kind.DAY) ? seconds / 86_400 : 0;
        seconds -= wholeDays * 86_400;
        long hours = kinds.contains(Kind.HOUR) ? seconds / 3600 : 0;
        seconds -= hours * 3600;
        long minutes = kinds.contains(Kind.MINUTE) ? seconds / 60 : 0;
        LocalDateTime fraction = DateParser.DAY_ZERO.withNano((int) (millis % 1000) * 1_000_000);
        String sign = days < 0 && millis > 0 ? "-" : "";
        return sign + format(fraction, wholeDays, hours, minutes, seconds - minutes * 60);
    }

    private String format(LocalDateTime time, long day, long hour, long minute, long second) {
        StringBuilder text = new StringBuilder(pattern.length() + 8);
        int nanos = time.get(ChronoField.NANO_OF_SECOND);
        int bracketStart = -1;
        boolean omitBracket = false;
        for (Token token : tokens) {
            int width = token.width();
            switch (token.kind()) {
                case YEAR -> pad(text, width <= 2 ? time.getYear() % 100 : time.getYear(), width <= 2 ? 2 : 4);
                case MONTH -> name(text, CalendarNames.MONTHS, time.getMonthValue(), width, 0);
                case WEEKDAY ->
                    name(text, CalendarNames.WEEKDAYS, time.getDayOfWeek().getValue(), width, -1);
                case DAY -> pad(text, day, width);
                case HOUR -> pad(text, hour, width);
                case MINUTE -> pad(text, minute, width);
                case SECOND -> pad(text, second, width);
                case FRACTION -> {
                    fraction(text, nanos, width, bracketStart >= 0);
                    omitBracket = bracketStart >= 0 && nanos == 0;
                }
                case MERIDIEM -> {
                    boolean upper = token.text().charAt(0) == 'T';
                    text.append(time.getHour() < 12 ? (upper ? "AM" : "am") : (upper ? "PM" : "pm"));
                }
                case OPEN -> bracketStart = text.length();
                case CLOSE -> {
                    text.setLength(omitBracket ? bracketStart : text.length());
                    bracketStart = -1;
                    omitBracket = false;
                }
                case LITERAL -> text.append(token.text());
            }
        }
        return text.toString();
    }

    /** Qlik counts months from 1 but weekdays from 0. */
    private static void name(StringBuilder text, CalendarNames names, int number, int width, int numberOffset) {
        if (width <= 2) {
            pad(text, number + numberOffset, width);
        } else {
            names.append(text, number, width > 3);
        }
    }

    private static void fraction(StringBuilder text, int nanos, int width, boolean keepAll) {
        int needed = nanos % 1000 != 0 ? 9 : nanos % 1_000_000 != 0 ? 6 : nanos != 0 ? 3 : 0;
        int start = text.length();
        pad(text, nanos, Token.NANO_DIGITS);
        text.repeat('0', Math.max(0, width - Token.NANO_DIGITS));
        text.setLength(start + (keepAll ? Math.max(width, needed) : width));
    }

    private static void pad(StringBuilder text, long number, int width) {
        int digits = 1;
        for (long rest = number / 10; rest > 0; rest /= 10) {
            digits++;
        }
        text.repeat('0', Math.max(0, width - digits)).append(number);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DatePattern that && pattern.equals(that.pattern);
    }

    @Override
    public int hashCode() {
        return pattern.hashCode();
    }

    @Override
    public String toString() {
        return pattern;
    }
}
