package io.github.nifiqvd.services.csv;

import java.nio.charset.Charset;

/** What the user says of the files. */
public record CsvDialect(char separator, Charset charset, int linesBeforeHeader, TotalsAndUnits totalsAndUnits) {
    /** Stands in for the separator of a file with one column. No text that a QVD can hold contains it. */
    private static final char NONE = '\0';

    /** Reads a separator as a user writes it. */
    public static char separatorNamed(String name) {
        return switch (name) {
            case "None" -> NONE;
            case "\\t" -> '\t';
            default -> name.charAt(0);
        };
    }

    static String nameOf(char separator) {
        return switch (separator) {
            case NONE -> "None";
            case '\t' -> "\\t";
            default -> String.valueOf(separator);
        };
    }

    /** The usual separators that a file may really have, if this one is wrong. */
    String otherSeparators() {
        return separator == NONE ? "" : ";,\t|".replace(String.valueOf(separator), "");
    }
}
