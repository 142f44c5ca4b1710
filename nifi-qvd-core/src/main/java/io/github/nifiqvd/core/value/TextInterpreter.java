package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the numbers and dates among one field's texts, and notices a field that is spelled by other rules. */
final class TextInterpreter {
    private static final String DAY = "(?:0?[1-9]|[12][0-9]|3[01])";
    private static final String MONTH = "(?:" + DAY + "|\\p{L}{3,9})";
    private static final Pattern SOME_DATE = Pattern.compile("(?:[12][0-9]{3}([-/.])" + MONTH + "\\1" + DAY
            + "|" + MONTH + "([-/. ])" + MONTH + ",?\\2[12][0-9]{3}"
            + "|" + DAY + "(?:/" + DAY + "/|-\\p{L}{3}-|\\.[01][0-9]\\.)[0-9]{2})"
            + "(?:[ T][0-9]{1,2}:[0-9:.]{2,15}(?: ?[AaPp][Mm])?)?");
    private static final Pattern SOME_NUMBER = Pattern.compile("-?[0-9][0-9.,'\u00a0\u202f]{1,40}");

    private final TextRules rules;
    private final String groupMarks;
    private final Moment moment = new Moment();
    private @Nullable String unmatchedNumber;
    private @Nullable String unmatchedDate;
    private boolean hasWords;

    TextInterpreter(TextRules rules) {
        this.rules = rules;
        // Spreadsheets group with spaces that do not break.
        groupMarks = rules.thousandsSeparator().equals(" ") ? " \u00a0\u202f" : rules.thousandsSeparator();
    }

    /** The id of the text's symbol, which is a dual if the text spells a date or a number. */
    int intern(String text, FieldWriter field) {
        String bare = text.strip();
        if (bare.isEmpty()) {
            return field.plainText(text);
        }
        for (DatePattern pattern : rules.datePatterns()) {
            LocalDateTime time = pattern.parse(bare);
            if (time != null) {
                return field.spelledMoment(moment.set(time), pattern, bare);
            }
        }
        BigDecimal number = Spellings.number(bare, rules.decimalSeparator(), groupMarks);
        if (number != null) {
            return field.spelledNumber(number, bare);
        }
        if (rules.refuseUnmatched() && !hasWords) {
            noteUnmatched(bare);
        }
        return field.plainText(text);
    }

    private void noteUnmatched(String text) {
        if (SOME_DATE.matcher(text).matches()) {
            unmatchedDate = unmatchedDate == null ? text : unmatchedDate;
        } else if (SOME_NUMBER.matcher(text).matches()
                && !Spellings.meanings(text, false).isEmpty()) {
            unmatchedNumber = unmatchedNumber == null ? text : unmatchedNumber;
        } else {
            hasWords = true;
        }
    }

    /** Only the whole field can tell: among names, {@code 1,5} is a name. */
    void requireMatched(String fieldName) {
        String otherwise = ", or list the field in Text Fields to keep it as text.";
        if (!hasWords && unmatchedDate != null) {
            throw new QvdException("Field '" + fieldName + "' holds dates such as '" + unmatchedDate
                    + "' that fit none of the date patterns " + rules.datePatterns()
                    + ". Add their pattern to Text Date Patterns" + otherwise);
        }
        if (!hasWords && unmatchedNumber != null) {
            throw new QvdException("Field '" + fieldName + "' holds numbers such as '" + unmatchedNumber
                    + "' that do not fit Decimal Separator '" + rules.decimalSeparator()
                    + "' and Thousands Separator '" + rules.thousandsSeparator()
                    + "'. Set the separators that the data uses" + otherwise);
        }
    }
}
