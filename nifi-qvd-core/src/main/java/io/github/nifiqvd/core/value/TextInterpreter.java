package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import java.math.BigDecimal;
import java.text.Normalizer;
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
    private static final Pattern SPACED_DIGITS = Pattern.compile("[0-9 ]+");
    private static final int LONGEST_NUMBER = 50;
    /** A field is one of words for good once they lead by so many, which spares the rest of it the search. */
    private static final int DECISIVE_LEAD = 100;

    private final TextRules rules;
    private final String groupMarks;
    private final Moment moment = new Moment();
    private @Nullable String unmatchedNumber;
    private @Nullable String unmatchedDate;
    private long leadOfWords;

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
        BigDecimal number = rules.decimalSeparator().isEmpty()
                ? null
                : Spellings.number(
                        bare.replace('\u2212', '-'), rules.decimalSeparator().charAt(0), groupMarks);
        if (number != null) {
            return field.spelledNumber(number, bare);
        }
        if (rules.refuseUnmatched() && leadOfWords < DECISIVE_LEAD) {
            noteUnmatched(bare);
        }
        return field.plainText(text);
    }

    private void noteUnmatched(String text) {
        if (SOME_DATE.matcher(text).matches()) {
            unmatchedDate = unmatchedDate == null ? text : unmatchedDate;
            leadOfWords--;
        } else if (isSomeNumber(text)) {
            unmatchedNumber = unmatchedNumber == null ? text : unmatchedNumber;
            leadOfWords--;
        } else {
            leadOfWords++;
        }
    }

    /** Digits grouped by plain spaces are more often a telephone's or a postcode's. */
    private boolean isSomeNumber(String text) {
        return !rules.decimalSeparator().isEmpty()
                && text.length() <= LONGEST_NUMBER
                && !SPACED_DIGITS.matcher(text).matches()
                && !Spellings.meanings(Normalizer.normalize(text, Normalizer.Form.NFKC), false)
                        .isEmpty();
    }

    /** Only the whole field can tell: among names, {@code 1,5} is a name, but one {@code n/a} excuses nothing. */
    void requireMatched(String fieldName) {
        String otherwise = ", or list the field in Text Fields to keep it as text.";
        if (leadOfWords < 0 && unmatchedDate != null) {
            throw new QvdException("Field '" + fieldName + "' holds dates such as '" + unmatchedDate
                    + "' that fit none of the date patterns " + rules.datePatterns()
                    + ". Add their pattern to Text Date Patterns" + otherwise);
        }
        if (leadOfWords < 0 && unmatchedNumber != null) {
            throw new QvdException("Field '" + fieldName + "' holds numbers such as '" + unmatchedNumber
                    + "' that do not fit Decimal Separator '" + rules.decimalSeparator()
                    + "' and Thousands Separator '" + rules.thousandsSeparator()
                    + "'. Set the separators that the data uses, save the numbers without currency, % or brackets"
                    + otherwise);
        }
    }
}
