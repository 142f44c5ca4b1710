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
 */
public record StoredKind(Field field, ValueType type, boolean hasNumbers, boolean hasTexts, boolean hasDuals) {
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
        ValueType type = new Typing(new Column(field, Symbols.of(field.name(), sample, count[0], scratch)))
                .decide(ValueMode.TYPED)
                .type();
        sample.discard();
        return new StoredKind(field, type, seen[0] || type != ValueType.STRING, seen[1], seen[2]);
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
