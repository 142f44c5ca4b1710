package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.value.FieldWriter;
import io.github.nifiqvd.core.value.UnitCounts;
import java.io.IOException;

/**
 * How a column's whole numbers become counts of one of the field's units, which it can take many at a time.
 *
 * @param unit one of {@link UnitCounts}
 * @param stored what a stored 1 is beside that unit
 */
record Counting(int unit, Ratio stored) {
    private static final int THOUSAND = 1000;

    /** Beyond any count, and small enough to be multiplied. */
    private static final long BEYOND = 1L << 50;

    enum Ratio {
        THOUSANDTH,
        SAME,
        THOUSANDFOLD
    }

    Counting(int unit) {
        this(unit, Ratio.SAME);
    }

    /** For nanoseconds, microseconds or milliseconds. */
    static Counting ofTimestamps(long nanosPerUnit) {
        Ratio coarse = nanosPerUnit == THOUSAND ? Ratio.SAME : Ratio.THOUSANDFOLD;
        return new Counting(UnitCounts.MICROS, nanosPerUnit == 1 ? Ratio.THOUSANDTH : coarse);
    }

    boolean intern(PlainValues values, long[] ids, int count, FieldWriter field) throws IOException {
        int start = values.position();
        values.readLongs(ids, count);
        boolean counted = toUnits(ids, count) && field.turnIntoIds(unit, ids, count);
        if (!counted) {
            values.moveTo(start);
        }
        return counted;
    }

    /** False if any is no whole number of units. */
    private boolean toUnits(long[] numbers, int count) {
        long remainders = 0;
        if (stored == Ratio.THOUSANDTH) {
            for (int i = 0; i < count; i++) {
                remainders |= numbers[i] % THOUSAND;
                numbers[i] /= THOUSAND;
            }
        } else if (stored == Ratio.THOUSANDFOLD) {
            for (int i = 0; i < count; i++) {
                numbers[i] = Math.clamp(numbers[i], -BEYOND, BEYOND) * THOUSAND;
            }
        }
        return remainders == 0;
    }
}
