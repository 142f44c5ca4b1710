package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.LongIndex;
import io.github.nifiqvd.core.storage.Scratch;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/** Numbers counts however many and scattered they are: they are split into buckets that fit the processor's cache. */
final class ScatteredCounts {
    private static final int BUCKET_SIZE = 1 << 14;
    private static final int MOST_BUCKETS = 1 << 8;

    /** Some of the counts, each with its row. */
    private record Bucket(RowLog counts, RowLog rows) {}

    private ScatteredCounts() {}

    static Numbering number(RowLog rows, Scratch scratch) {
        // For each row, first the earliest row with its count plus one, or 0 if that is itself, and later its id.
        IntArray ids = new IntArray(scratch, rows.count());
        for (Bucket bucket : split(rows, scratch)) {
            findRepeats(bucket, ids, scratch);
        }
        RowLog distinct = new RowLog(scratch);
        rows.forEach((count, row) -> {
            if (count == RowCursor.NULL) {
                ids.set(row, RowCursor.NULL);
            } else if (ids.get(row) == 0) {
                ids.set(row, distinct.count());
                distinct.append(count);
            } else {
                ids.set(row, ids.get(ids.get(row) - 1));
            }
        });
        rows.discard();
        return new Numbering(distinct.close(), () -> ids::read);
    }

    private static Bucket[] split(RowLog rows, Scratch scratch) {
        Bucket[] buckets = new Bucket[Math.clamp(Integer.highestOneBit(rows.count() / BUCKET_SIZE), 1, MOST_BUCKETS)];
        Arrays.setAll(buckets, _ -> new Bucket(new RowLog(scratch), new RowLog(scratch)));
        rows.forEach((count, row) -> {
            if (count != RowCursor.NULL) {
                Bucket bucket = buckets[(int) HashCommon.murmurHash3(count) & (buckets.length - 1)];
                bucket.counts().append(count);
                bucket.rows().append(row);
            }
        });
        return buckets;
    }

    private static void findRepeats(Bucket bucket, IntArray earliest, Scratch scratch) {
        int size = bucket.counts().close().count();
        IntArray rows = new IntArray(scratch, size);
        bucket.rows().close().forEach((row, entry) -> rows.set(entry, (int) row));
        LongIndex seen = LongIndex.of(scratch, size, size);
        bucket.counts().forEach((count, entry) -> {
            int first = seen.first(count);
            if (first == LongIndex.NONE) {
                seen.add(count, entry);
            } else {
                earliest.set(rows.get(entry), rows.get(first) + 1);
            }
        });
        seen.discard();
        rows.discard();
        bucket.counts().discard();
        bucket.rows().discard();
    }
}
