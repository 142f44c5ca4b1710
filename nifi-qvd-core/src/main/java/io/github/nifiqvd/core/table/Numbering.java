package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.storage.Scratch;
import java.util.function.Supplier;

/**
 * A column of counts, made distinct.
 *
 * @param distinct the counts in order of first appearance
 * @param ids opens the rows, as places in that order
 */
record Numbering(RowLog distinct, Supplier<BlockCursor.Source> ids) {
    /** In the quickest way that suits the counts. The rows' numbers must not be read again. */
    static Numbering of(RowLog rows, Scratch scratch) {
        Numbering quick =
                DenseCounts.suits(rows) ? DenseCounts.number(rows, scratch) : RecentCounts.number(rows, scratch);
        return quick != null ? quick : ScatteredCounts.number(rows, scratch);
    }
}
