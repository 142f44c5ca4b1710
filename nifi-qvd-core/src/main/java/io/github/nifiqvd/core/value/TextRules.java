package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.value.pattern.DatePattern;
import java.util.List;

/**
 * How the user's texts spell numbers and dates.
 *
 * @param decimalSeparator empty if no text is a number
 * @param thousandsSeparator empty if digits are not grouped
 * @param textFields the fields that stay text whatever they spell
 * @param refuseUnmatched whether a field of numbers or dates in some other spelling is an error, rather than text
 */
public record TextRules(
        String decimalSeparator,
        String thousandsSeparator,
        List<DatePattern> datePatterns,
        List<String> textFields,
        boolean refuseUnmatched) {}
