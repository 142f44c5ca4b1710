package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the symbols that share a key, in any number and in little heap: they are split into buckets by key first. */
public final class Duplicates {
    /** A bucket's hash table then stays in the processor's cache. */
    private static final int BUCKET_SIZE = 1 << 15;

    private static final int MOST_BUCKETS = 1 << 8;
    private static final long FINGERPRINT = -1L << Integer.SIZE;

    private final Scratch scratch;
    private final Symbols symbols;
    /** To the first symbol with the same fingerprint, which nearly always has the same key. */
    private @Nullable IntArray distances;

    @FunctionalInterface
    public interface Visitor {
        void visit(int number, Symbol symbol, int firstNumber, Symbol first);
    }

    public Duplicates(Symbols symbols, Scratch scratch) {
        this.scratch = scratch;
        this.symbols = symbols;
        Spool[] buckets = new Spool[Math.clamp(Integer.highestOneBit(symbols.count() / BUCKET_SIZE), 1, MOST_BUCKETS)];
        Arrays.setAll(buckets, _ -> new Spool(scratch));
        symbols.forEach((symbol, number) -> {
            long hash = HashCommon.murmurHash3(symbol.key());
            buckets[(int) hash & (buckets.length - 1)].appendLong((hash & FINGERPRINT) | (number + 1));
        });
        long largest = Stream.of(buckets).mapToLong(Spool::size).max().orElse(0) / Long.BYTES;
        IntArray table = new IntArray(scratch, 2 * HashCommon.nextPowerOfTwo(Math.toIntExact(2 * largest + 2)));
        for (Spool bucket : buckets) {
            search(bucket, table.fill(0));
            bucket.discard();
        }
        table.discard();
    }

    boolean any() {
        return distances != null;
    }

    /** Visits, in order, each symbol whose key an earlier one has. */
    public void forEach(Visitor visitor) {
        IntArray found = distances;
        if (found == null) {
            return;
        }
        Symbols.Reader later = symbols.reader();
        Symbols.Reader earlier = symbols.reader();
        Long2IntOpenHashMap strays = new Long2IntOpenHashMap();
        for (int number = 0; number < symbols.count(); number++) {
            if (found.get(number) != 0) {
                Symbol symbol = later.get(number);
                int first = number - found.get(number);
                Symbol twin = earlier.get(first);
                if (twin.key() != symbol.key()) {
                    strays.putIfAbsent(symbol.key(), number);
                    first = strays.get(symbol.key());
                    twin = earlier.get(first);
                }
                if (first != number) {
                    visitor.visit(number, symbol, first, twin);
                }
            }
        }
        found.discard();
    }

    /** The table has pairs of a fingerprint and a number plus one. */
    private void search(Spool bucket, IntArray table) {
        ByteWindow entries = new ByteWindow(bucket);
        int mask = table.length() - 2;
        for (long at = 0, size = bucket.size(); at < size; at += Long.BYTES) {
            long entry = entries.getLong(at);
            int fingerprint = (int) (entry >>> Integer.SIZE);
            int slot = fingerprint & mask;
            while (table.get(slot + 1) != 0 && table.get(slot) != fingerprint) {
                slot = (slot + 2) & mask;
            }
            if (table.get(slot + 1) == 0) {
                table.set(slot, fingerprint);
                table.set(slot + 1, (int) entry);
            } else {
                distances = distances == null ? new IntArray(scratch, symbols.count()) : distances;
                distances.set((int) entry - 1, (int) entry - table.get(slot + 1));
            }
        }
    }
}
