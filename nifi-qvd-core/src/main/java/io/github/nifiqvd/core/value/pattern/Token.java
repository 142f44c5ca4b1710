package io.github.nifiqvd.core.value.pattern;

import java.util.ArrayList;
import java.util.List;

/** One piece of a date, time or interval pattern: a run of one letter, a bracket or a literal. */
record Token(Kind kind, String text) {
    enum Kind {
        YEAR,
        MONTH,
        DAY,
        WEEKDAY,
        HOUR,
        MINUTE,
        SECOND,
        FRACTION,
        MERIDIEM,
        OPEN,
        CLOSE,
        LITERAL
    }

    static final int NANO_DIGITS = 9;

    static List<Token> split(String pattern) {
        List<Token> tokens = new ArrayList<>();
        int at = 0;
        while (at < pattern.length()) {
            char first = pattern.charAt(at);
            int end = at + 1;
            if (first == '\'') {
                int closing = pattern.indexOf('\'', end);
                end = closing < 0 ? pattern.length() : closing;
                tokens.add(new Token(Kind.LITERAL, pattern.substring(at + 1, end)));
                at = end + 1;
                continue;
            }
            while (end < pattern.length() && pattern.charAt(end) == first) {
                end++;
            }
            tokens.add(new Token(kindOf(first, end - at), pattern.substring(at, end)));
            at = end;
        }
        return List.copyOf(tokens);
    }

    private static Kind kindOf(char letter, int count) {
        return switch (letter) {
            case 'Y', 'y' -> Kind.YEAR;
            case 'M' -> Kind.MONTH;
            case 'D', 'd' -> Kind.DAY;
            case 'W' -> Kind.WEEKDAY;
            case 'h', 'H' -> Kind.HOUR;
            case 'm' -> Kind.MINUTE;
            case 's' -> Kind.SECOND;
            case 'f' -> Kind.FRACTION;
            // A single T is the letter of ISO 8601.
            case 'T', 't' -> count == 2 ? Kind.MERIDIEM : Kind.LITERAL;
            case '[' -> Kind.OPEN;
            case ']' -> Kind.CLOSE;
            default -> Kind.LITERAL;
        };
    }

    int width() {
        return text.length();
    }

    boolean isDigits() {
        return kind == Kind.MONTH ? width() <= 2 : kind.compareTo(Kind.FRACTION) <= 0 && kind != Kind.WEEKDAY;
    }
}
