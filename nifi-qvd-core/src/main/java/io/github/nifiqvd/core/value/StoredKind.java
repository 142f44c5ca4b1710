package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Field;

/**
 * What a stored field holds, judged by its format and its first values. A wrong guess loses nothing, because {@link
 * Conformer} only changes values that keep their meaning.
 *
 * @param type under Typed rules
 * @param hasNumerals false if its texts of digits stand for other numbers, as the month {@code 202401} does for its first day
 */
public record StoredKind(
        Field field,
        ValueType type,
        boolean hasNumbers,
        boolean hasTexts,
        boolean hasDuals,
        boolean hasNumerals,
        DateSpellings dateSpellings) {
    private static final int SAMPLE = 256;
    private static final int SAMPLE_BYTES = 64 << 10;

    public static StoredKind of(Column column, Scratch scratch) {
        Spool sample = new Spool(scratch);
        int[] count = {0};
        boolean[] seen = new boolean[3];
        column.symbols().allMatch(symbol -> {
            seen[0] |= symbol.hasNumber();
            seen[1] |= !symbol.hasNumber() && symbol.textLength() > 0;
            seen[2] |= symbol.hasNumber() && symbol.hasText();
            symbol.appendTo(sample);
            return ++count[0] < SAMPLE && sample.size() < SAMPLE_BYTES;
        });
        Field field = column.field();
        Symbols symbols = Symbols.of(field.name(), sample, count[0], scratch);
        ValueType type =
                new Typing(new Column(field, symbols)).decide(ValueMode.TYPED).type();
        NumberText spelling = new NumberText(false);
        boolean numerals = type != ValueType.STRING
                || symbols.allMatch(
                        symbol -> !symbol.hasNumber() || spelling.read(symbol) || Digits.parse(symbol.text()) == null);
        DateSpellings dates = type == ValueType.DATE || type == ValueType.TIMESTAMP
                ? DateSpellings.shownBy(symbols)
                : DateSpellings.NONE;
        sample.discard();
        return new StoredKind(field, type, seen[0] || type != ValueType.STRING, seen[1], seen[2], numerals, dates);
    }

    /** Whether its numbers are dates, times or lengths of time. */
    public boolean isTemporal() {
        return type.isTemporal() || hasTemporalFormat();
    }

    boolean hasTemporalFormat() {
        FormatType claimed = FormatType.of(field.format());
        return claimed.valueType().isTemporal() || claimed == FormatType.INTERVAL;
    }
}
