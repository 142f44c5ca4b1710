package io.github.nifiqvd.core.value.pattern;

import java.util.List;

/** Qlik's default month and day names. A QVD does not record those of the script that made it. */
public enum CalendarNames {
    MONTHS("January February March April May June July August September October November December"),
    WEEKDAYS("Monday Tuesday Wednesday Thursday Friday Saturday Sunday");

    private static final int SHORT_LENGTH = 3;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> names;

    CalendarNames(String names) {
        this.names = List.of(names.split(" "));
    }

    void append(StringBuilder text, int numberFromOne, boolean full) {
        String name = names.get(numberFromOne - 1);
        text.append(name, 0, full ? name.length() : SHORT_LENGTH);
    }

    /** The number, from 1, of the name that the word is or abbreviates to three letters or more; else 0. */
    public int find(String word) {
        for (int i = 0; word.length() >= SHORT_LENGTH && i < names.size(); i++) {
            if (names.get(i).regionMatches(true, 0, word, 0, word.length())) {
                return i + 1;
            }
        }
        return 0;
    }
}
