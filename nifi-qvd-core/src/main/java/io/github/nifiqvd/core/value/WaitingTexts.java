package io.github.nifiqvd.core.value;

import java.util.stream.Stream;

/**
 * The short texts of one row, which are looked up together at its end. The {@link KnownTexts} of many fields outgrow the
 * processor's cache, and the waits for them overlap only if they come close together.
 */
final class WaitingTexts {
    private static final int FEWEST_FIELDS = 32;

    private final FieldWriter[] fields;
    private final KnownTexts[] known;
    private final boolean[] waits;
    private final int[] positions;
    private final long[] touched;
    private int count;

    WaitingTexts(FieldWriter[] fields) {
        this.fields = fields.clone();
        known = Stream.of(fields).map(FieldWriter::knownTexts).toArray(KnownTexts[]::new);
        waits = new boolean[fields.length];
        positions = new int[fields.length];
        touched = new long[fields.length];
    }

    /** False, with nothing done, if the table is narrow or the field cannot know the text. */
    boolean add(int position, String text) {
        if (fields.length < FEWEST_FIELDS || !known[position].aim(text)) {
            return false;
        }
        waits[position] = true;
        positions[count++] = position;
        return true;
    }

    boolean has(int position) {
        return waits[position];
    }

    void flush() {
        for (int i = 0; i < count; i++) {
            touched[i] = known[positions[i]].touch();
        }
        for (int i = 0; i < count; i++) {
            FieldWriter field = fields[positions[i]];
            field.append(field.aimedText());
        }
        clear();
    }

    void clear() {
        while (count > 0) {
            waits[positions[--count]] = false;
        }
    }
}
