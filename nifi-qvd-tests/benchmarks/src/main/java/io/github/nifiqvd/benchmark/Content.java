package io.github.nifiqvd.benchmark;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which rows of a shape a file holds: the table, a change set of 1% of it by default, or the two merged. */
enum Content {
    TABLE,
    /** Updates all over the table, and as many new rows. */
    CHANGES,
    MERGED,
    /** The same, with updates in the last two months only. */
    RECENT_CHANGES,
    RECENTLY_MERGED,
    /** Stored rows, as they are. */
    OVERLAP,
    FIRST_HUNDRED;

    static final int PERCENT = Integer.getInteger("percent", 1);

    private static final int ONE_IN = 200 / PERCENT;
    private static final int RECENT_ONE_IN = 6;

    Stream<@Nullable Object[]> rows(Shape shape) {
        int stored = shape.rows();
        int added = stored / ONE_IN;
        IntPredicate updated = this == RECENT_CHANGES || this == RECENTLY_MERGED
                ? row -> row >= stored - added * RECENT_ONE_IN && row % RECENT_ONE_IN == 0
                : row -> Math.floorMod(HashCommon.murmurHash3(row), ONE_IN) == 0;
        return switch (this) {
            case TABLE -> IntStream.range(0, stored).mapToObj(row -> shape.row(row, false));
            case FIRST_HUNDRED -> IntStream.range(0, 100).mapToObj(row -> shape.row(row, false));
            case OVERLAP -> IntStream.range(stored - 2 * added, stored).mapToObj(row -> shape.row(row, false));
            case CHANGES, RECENT_CHANGES ->
                IntStream.range(0, stored + added)
                        .filter(row -> row >= stored || updated.test(row))
                        .mapToObj(row -> shape.row(row, true));
            case MERGED, RECENTLY_MERGED ->
                IntStream.range(0, stored + added).mapToObj(row -> shape.row(row, row >= stored || updated.test(row)));
        };
    }
}
