package io.github.nifiqvd.core.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IntArrayTest {
    private static final int LENGTH = 50_001;

    @Test
    void pagesThatAreUsedAgainStartAsZerosAndLeaveOthersAlone() {
        try (Scratch scratch = new Scratch(null)) {
            for (long bytes = 1L << 40; bytes > 0; bytes /= 2) {
                scratch.reserve(bytes);
                scratch.reserve(bytes);
            }
            IntArray discarded = new IntArray(scratch, LENGTH).fill(7);
            IntArray kept = new IntArray(scratch, LENGTH).fill(8);
            discarded.discard();
            discarded.discard();

            IntArray first = new IntArray(scratch, LENGTH);
            IntArray second = new IntArray(scratch, LENGTH).fill(9);

            assertThat(distinct(first)).containsExactly(0);
            assertThat(distinct(kept)).containsExactly(8);
            assertThat(distinct(second)).containsExactly(9);
        }
    }

    private static int[] distinct(IntArray array) {
        int[] values = new int[LENGTH];
        array.read(0, values, LENGTH);
        return IntStream.of(values).distinct().toArray();
    }
}
