package io.github.nifiqvd.benchmark;

import it.unimi.dsi.fastutil.HashCommon;
import java.time.Duration;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sum of a table's rows, whatever their order and whichever classes hold their numbers and times. */
record Checksum(long rows, long sum) {
    static final Checksum NONE = new Checksum(0, 0);

    static Checksum of(Stream<@Nullable Object[]> rows) {
        return rows.map(Checksum::of).reduce(NONE, Checksum::plus);
    }

    @SuppressWarnings("JavaUtilDate")
    static Checksum of(@Nullable Object[] row) {
        long hash = 0;
        for (Object cell : row) {
            long value = switch (cell) {
                case null -> -1;
                case Number number -> Double.doubleToLongBits(number.doubleValue());
                case java.util.Date time -> time.getTime();
                case LocalDate day -> Duration.ofDays(day.toEpochDay()).toMillis();
                default -> cell.toString().hashCode();
            };
            hash = HashCommon.murmurHash3(hash + 1) + value;
        }
        return new Checksum(1, HashCommon.murmurHash3(hash));
    }

    Checksum plus(Checksum other) {
        return new Checksum(rows + other.rows, sum + other.sum);
    }

    void require(Checksum expected) {
        if (!equals(expected)) {
            throw new IllegalStateException("Wrong output: " + this + ", and not " + expected);
        }
    }
}
