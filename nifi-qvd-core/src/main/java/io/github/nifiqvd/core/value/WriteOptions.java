package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.value.pattern.DatePattern;
import org.jspecify.annotations.Nullable;

/**
 * How values become symbols.
 *
 * @param largeIntegersAsText whether integers beyond 32 bits are text even where Qlik would keep a number
 * @param textRules which texts are numbers and dates, or null if none is
 */
public record WriteOptions(
        boolean largeIntegersAsText,
        DatePattern dateFormat,
        DatePattern timeFormat,
        DatePattern timestampFormat,
        @Nullable TextRules textRules) {
    public static final WriteOptions DEFAULT =
            new WriteOptions(false, DatePattern.ISO_DATE, DatePattern.ISO_TIME, DatePattern.ISO_TIMESTAMP, null);

    public WriteOptions interpreting(TextRules rules) {
        return new WriteOptions(largeIntegersAsText, dateFormat, timeFormat, timestampFormat, rules);
    }

    DatePattern format(ValueType temporal) {
        return temporal == ValueType.DATE ? dateFormat : temporal == ValueType.TIME ? timeFormat : timestampFormat;
    }
}
