package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.LongIndex;
import io.github.nifiqvd.core.storage.Marks;

/** Marks the numbers whose keys an index has. It looks up many at a time, so that the waits for memory overlap. */
final class Sieve {
    private static final int BATCH = 256;

    private final LongIndex index;
    private final Marks hits;
    private final long[] keys = new long[BATCH];
    private final int[] numbers = new int[BATCH];
    private int size;

    Sieve(LongIndex index, Marks hits) {
        this.index = index;
        this.hits = hits;
    }

    void add(long key, int number) {
        keys[size] = key;
        numbers[size++] = number;
        if (size == BATCH) {
            flush();
        }
    }

    void flush() {
        for (int i = 0; i < size; i++) {
            if (index.first(keys[i]) != LongIndex.NONE) {
                hits.add(numbers[i]);
            }
        }
        size = 0;
    }
}
