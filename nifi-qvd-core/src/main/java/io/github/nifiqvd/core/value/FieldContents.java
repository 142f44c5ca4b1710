package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has been written to a field, from which its format and date tags follow. A field's numbers all mean one thing:
 * the first decides whether that is amounts, dates or times, since the number 5 and the date 1900-01-04 would be one
 * symbol. Values of the other meanings are not admitted, and are stored as text.
 */
final class FieldContents {
    static final int ANY_SCALE = -1;

    private static final int SIGNIFICANT_DIGITS = 14;

    private final ValueType declared;
    private final WriteOptions options;

    /** DOUBLE for all amounts. STRING until there is a number. */
    private ValueType meaning = ValueType.STRING;

    private @Nullable DatePattern pattern;
    private int scale;
    private boolean spelled;
    private boolean wholeDays = true;
    private boolean hasText;

    FieldContents(ValueType declared, WriteOptions options) {
        this.declared = declared;
        this.options = options;
    }

    void addText() {
        hasText = true;
    }

    boolean holdsNumbers() {
        return meaning == ValueType.DOUBLE;
    }

    boolean hasWholeDays() {
        return wholeDays;
    }

    boolean admitNumber(int valueScale) {
        if (meaning == ValueType.STRING) {
            meaning = ValueType.DOUBLE;
            scale = valueScale;
        } else if (scale != valueScale) {
            scale = ANY_SCALE;
        }
        return holdsNumbers();
    }

    boolean admitSpelledNumber() {
        spelled = true;
        return admitNumber(ANY_SCALE);
    }

    boolean admitMoment(ValueType type, DatePattern valuePattern, boolean wholeDay) {
        if (meaning == ValueType.STRING || (meaning == ValueType.DATE && type == ValueType.TIMESTAMP)) {
            meaning = type;
            pattern = valuePattern;
        }
        boolean admitted = meaning == type || (meaning == ValueType.TIMESTAMP && type == ValueType.DATE);
        wholeDays &= wholeDay || !admitted;
        return admitted;
    }

    /** The column adds the tags that it can tell from the symbols alone. */
    Field describe(String name) {
        List<String> tags = List.of();
        if (!hasText && (meaning == ValueType.DATE || meaning == ValueType.TIMESTAMP)) {
            tags = wholeDays ? List.of("$timestamp", "$date") : List.of("$timestamp");
        }
        return new Field(name, format(), "", tags);
    }

    private NumberFormat format() {
        if (meaning == ValueType.STRING) {
            return format(hasText ? ValueType.STRING : declared);
        }
        if (meaning == ValueType.DOUBLE && spelled) {
            return format(ValueType.STRING);
        }
        if (meaning == ValueType.DOUBLE && scale > 0 && scale <= SIGNIFICANT_DIGITS) {
            return new NumberFormat(FormatType.FIX.name(), scale, true, "###0." + "0".repeat(scale), ".", "");
        }
        return format(meaning == ValueType.DOUBLE && scale == 0 ? ValueType.INT : meaning);
    }

    private NumberFormat format(ValueType type) {
        return switch (type) {
            case STRING -> new NumberFormat(FormatType.UNKNOWN.name(), 0, false, "", "", "");
            case INT, LONG -> new NumberFormat(FormatType.INTEGER.name(), 0, true, "###0", ".", "");
            case DOUBLE, DECIMAL ->
                new NumberFormat(
                        FormatType.REAL.name(), SIGNIFICANT_DIGITS, true, "#".repeat(SIGNIFICANT_DIGITS), ".", "");
            case DATE, TIME, TIMESTAMP ->
                new NumberFormat(
                        type.name(), 0, false, (pattern != null ? pattern : options.format(type)).toString(), "", "");
        };
    }
}
