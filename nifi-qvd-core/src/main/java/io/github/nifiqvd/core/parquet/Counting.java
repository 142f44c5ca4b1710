package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.value.FieldWriter;
import io.github.nifiqvd.core.value.UnitCounts;
import java.io.IOException;

/**
 * How a column's whole numbers become counts of one of the field's units, which it can take many at a time.
 *
 * @param unit one of {@link UnitCounts}
 * @param thousandths how many thousandths of that unit a stored 1 is
 */
record Counting(int unit, long thousandths) {
    static final long SAME = 1000;

    /** Beyond any count, and small enough to be multiplied. */
    private static final long BEYOND = 1L << 50;

    Counting(int unit) {
        this(unit, SAME);
    }

    boolean intern(PlainValues values, long[] ids, int count, FieldWriter field) throws IOException {
        int start = values.position();
        values.readLongs(ids, count);
        boolean counted = toUnits(ids, count) && field.counts(unit, ids, count);
        if (!counted) {
            values.moveTo(start);
        }
        return counted;
    }

    private boolean toUnits(long[] numbers, int count) {
        long remainders = 0;
        for (int i = 0; thousandths < SAME && i < count; i++) {
            remainders |= numbers[i] % SAME;
            numbers[i] /= SAME;
        }
        for (int i = 0; thousandths > SAME && i < count; i++) {
            numbers[i] = Math.clamp(numbers[i], -BEYOND, BEYOND) * SAME;
        }
        return remainders == 0;
    }
}
