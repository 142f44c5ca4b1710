package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the symbols that share a key, in any number and in little heap: they are split into buckets by key first. */
public final class Duplicates {
    /** A bucket's hash table then stays in the processor's cache. */
    private static final int BUCKET_SIZE = 1 << 15;

    private static final int MOST_BUCKETS = 1 << 8;
    private static final int ENTRY_BYTES = 2 * Long.BYTES;

    private final Scratch scratch;
    private final int count;
    private @Nullable IntArray distanceToFirst;

    public Duplicates(Symbols symbols, Scratch scratch) {
        this.scratch = scratch;
        this.count = symbols.count();
        Spool[] buckets = new Spool[Math.clamp(Integer.highestOneBit(count / BUCKET_SIZE), 1, MOST_BUCKETS)];
        Arrays.setAll(buckets, i -> new Spool(scratch));
        symbols.forEach((symbol, number) -> {
            long key = symbol.key();
            Spool bucket = buckets[(int) HashCommon.murmurHash3(key) & (buckets.length - 1)];
            bucket.appendLong(key);
            bucket.appendLong(number);
        });
        Long2IntOpenHashMap firstByKey = new Long2IntOpenHashMap(Math.min(count, 2 * BUCKET_SIZE), 0.5f);
        firstByKey.defaultReturnValue(-1);
        for (Spool bucket : buckets) {
            firstByKey.clear();
            search(bucket, firstByKey);
            bucket.discard();
        }
    }

    public boolean any() {
        return distanceToFirst != null;
    }

    /** The lowest number of a symbol with this one's key. */
    public int first(int number) {
        return distanceToFirst == null ? number : number - distanceToFirst.get(number);
    }

    public void discard() {
        if (distanceToFirst != null) {
            distanceToFirst.discard();
        }
    }

    private void search(Spool bucket, Long2IntOpenHashMap firstByKey) {
        ByteWindow entries = new ByteWindow(bucket);
        for (long at = 0; at < bucket.size(); at += ENTRY_BYTES) {
            long key = entries.getLong(at);
            int number = entries.getInt(at + Long.BYTES);
            int first = firstByKey.putIfAbsent(key, number);
            if (first >= 0) {
                if (distanceToFirst == null) {
                    distanceToFirst = new IntArray(scratch, count);
                }
                distanceToFirst.set(number, number - first);
            }
        }
    }
}
