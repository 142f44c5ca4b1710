package io.github.nifiqvd.services;

import static io.github.nifiqvd.services.Descriptors.choice;

import io.github.nifiqvd.core.value.FieldList;
import io.github.nifiqvd.core.value.TextRules;
import io.github.nifiqvd.core.value.WriteOptions;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.components.Validator;
import org.apache.nifi.context.PropertyContext;

/** How values are stored in a QVD. */
public final class WriteProperties {
    private static final String TEXT = "Text";
    private static final String FAIL = "Fail";

    public static final PropertyDescriptor LARGE_INTEGERS = new PropertyDescriptor.Builder()
            .name("Large Integers")
            .description("How integers beyond 32 bits are stored. No digit is lost either way.")
            .allowableValues(choice("Number and Text", """
                            As Qlik does: up to 14 digits they are numbers that it can sum and join, and longer ones \
                            are text."""), choice(TEXT, "Always as text."))
            .defaultValue("Number and Text")
            .required(true)
            .build();

    public static final PropertyDescriptor DATE_FORMAT = format("Date", DatePattern.ISO_DATE, DatePattern::hasDate);
    public static final PropertyDescriptor TIME_FORMAT =
            format("Time", DatePattern.ISO_TIME, pattern -> pattern.hasTime() && !pattern.hasDate());
    public static final PropertyDescriptor TIMESTAMP_FORMAT =
            format("Timestamp", DatePattern.ISO_TIMESTAMP, DatePattern::hasDate);

    static final PropertyDescriptor INTERPRET_TEXT = Descriptors.flag("Interpret Text", """
            Stores a text that spells a number or a date as both that number and the text, as Qlik's CSV load does. \
            Codes such as 007, and integers of more than 14 digits, stay text.""");

    static final PropertyDescriptor DECIMAL_SEPARATOR = interpreting("Decimal Separator", """
            The decimal mark in texts: a point or a comma. With None, only dates and times are interpreted.""")
            .addValidator(validator("it must be a point, a comma or None", mark -> mark.matches("[.,]|None")))
            .defaultValue(".")
            .required(true)
            .build();

    static final PropertyDescriptor THOUSANDS_SEPARATOR = interpreting("Thousands Separator", """
            The character that groups digits in texts, if any: a comma, a point, an apostrophe or a space.""")
            .addValidator(validator(
                    "it must be a comma, a point, an apostrophe or a space",
                    mark -> mark.matches("[.,' \u00a0\u202f\u2019]?")))
            .build();

    static final PropertyDescriptor TEXT_DATE_PATTERNS = interpreting("Text Date Patterns", """
            Qlik patterns of the dates and times in texts, one a line, such as DD.MM.YYYY or M/D/YYYY h:mm:ss TT. \
            The first that fits a text is used.""")
            .addValidator(validator(
                    "each line must have a year and a month, or an hour, or both. MM is the month and mm the minute",
                    lines -> patterns(lines).stream().allMatch(DatePattern::canParse)))
            .defaultValue("YYYY-MM-DD\nYYYY-MM-DD hh:mm:ss[.fff]\nYYYY-MM-DDThh:mm:ss[.fff]")
            .build();

    static final PropertyDescriptor TEXT_FIELDS =
            interpreting("Text Fields", """
            Fields that stay text whatever they spell, such as version numbers, parted by commas. Use the names that \
            the QVD gets.""").build();

    static final PropertyDescriptor UNMATCHED_TEXT = interpreting("Unmatched Text", """
            What happens to a field that holds mostly numbers or dates, some of which fit neither the separators nor \
            the patterns, such as 1,5 under a decimal point.""")
            .allowableValues(
                    choice("Keep As Text", "Those values stay text."),
                    choice(FAIL, "The write fails, naming the field and a value."))
            .defaultValue("Keep As Text")
            .required(true)
            .build();

    /** For sources whose values have types of their own. */
    public static final List<PropertyDescriptor> DESCRIPTORS =
            List.of(LARGE_INTEGERS, DATE_FORMAT, TIME_FORMAT, TIMESTAMP_FORMAT);

    static final List<PropertyDescriptor> TEXT_DESCRIPTORS = List.of(
            INTERPRET_TEXT, DECIMAL_SEPARATOR, THOUSANDS_SEPARATOR, TEXT_DATE_PATTERNS, TEXT_FIELDS, UNMATCHED_TEXT);

    private WriteProperties() {}

    /** From {@link #DESCRIPTORS} alone. */
    public static WriteOptions options(PropertyContext context) {
        return new WriteOptions(
                TEXT.equals(value(context, LARGE_INTEGERS)),
                new DatePattern(value(context, DATE_FORMAT)),
                new DatePattern(value(context, TIME_FORMAT)),
                new DatePattern(value(context, TIMESTAMP_FORMAT)),
                null);
    }

    static WriteOptions optionsWithText(PropertyContext context) {
        if (!context.getProperty(INTERPRET_TEXT).asBoolean()) {
            return options(context);
        }
        return options(context)
                .interpreting(new TextRules(
                        value(context, DECIMAL_SEPARATOR).replace("None", ""),
                        value(context, THOUSANDS_SEPARATOR),
                        patterns(value(context, TEXT_DATE_PATTERNS)),
                        FieldList.parse(value(context, TEXT_FIELDS)),
                        FAIL.equals(value(context, UNMATCHED_TEXT))));
    }

    static List<ValidationResult> validateSeparators(PropertyContext context) {
        boolean clash = context.getProperty(INTERPRET_TEXT).asBoolean()
                && value(context, DECIMAL_SEPARATOR).equals(value(context, THOUSANDS_SEPARATOR));
        return clash
                ? List.of(Descriptors.invalid(THOUSANDS_SEPARATOR, "it must differ from Decimal Separator"))
                : List.of();
    }

    private static String value(PropertyContext context, PropertyDescriptor property) {
        return Objects.requireNonNullElse(context.getProperty(property).getValue(), "");
    }

    private static List<DatePattern> patterns(String lines) {
        return lines.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .map(DatePattern::new)
                .toList();
    }

    private static PropertyDescriptor format(String kind, DatePattern iso, Predicate<DatePattern> fits) {
        return new PropertyDescriptor.Builder()
                .name(kind + " Format")
                .description("The Qlik pattern of the text that Qlik shows for a " + kind.toLowerCase(Locale.ROOT)
                        + ". The stored number is the same under any pattern.")
                .addValidator(validator(
                        "it must be a Qlik pattern such as " + iso,
                        pattern -> new DatePattern(pattern).canParse() && fits.test(new DatePattern(pattern))))
                .defaultValue(iso.toString())
                .required(true)
                .build();
    }

    private static PropertyDescriptor.Builder interpreting(String name, String description) {
        return Descriptors.text(name, description).dependsOn(INTERPRET_TEXT, "true");
    }

    private static Validator validator(String demand, Predicate<String> test) {
        return (subject, input, _) -> new ValidationResult.Builder()
                .subject(subject)
                .input(input)
                .valid(input != null && test.test(input))
                .explanation(demand)
                .build();
    }
}
