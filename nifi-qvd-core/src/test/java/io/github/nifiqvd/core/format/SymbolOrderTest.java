package io.github.nifiqvd.core.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Rows;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a plain map, on both sides of the size at which positions and new numbers are kept in another way. */
class SymbolOrderTest {
    @ParameterizedTest
    @CsvSource({"1, 0", "31, 2", "32, 2", "33, 50", "1000, 0", "1000, 100", "300000, 0", "300000, 1", "300000, 60"})
    void symbolsComeInOrderOfFirstAppearance(int symbolCount, int percentOutOfOrder) throws IOException {
        int[] numbers = rows(symbolCount, percentOutOfOrder);
        Map<Integer, Integer> expected = new LinkedHashMap<>();
        IntStream.of(numbers)
                .filter(number -> number >= 0)
                .forEach(number -> expected.putIfAbsent(number, expected.size()));

        try (Scratch scratch = new Scratch(null)) {
            Spool stored = spool(IntStream.range(0, symbolCount), scratch);
            SymbolOrder order =
                    new SymbolOrder(Symbols.of("F", stored, symbolCount, scratch), Rows.Usage.UNKNOWN, scratch);
            for (int first = 0; first < numbers.length; first += RowCursor.BLOCK) {
                int rows = Math.min(RowCursor.BLOCK, numbers.length - first);
                order.see(Arrays.copyOfRange(numbers, first, first + rows), rows);
            }
            order.finish();
            long[] packed = new long[numbers.length];
            order.pack(numbers, numbers.length, packed, 0, new int[numbers.length]);

            assertThat(order.count()).isEqualTo(expected.size());
            Spool ordered = spool(expected.keySet().stream().mapToInt(Integer::intValue), scratch);
            assertThat(Arrays.mismatch(
                            order.bytes().open().readAllBytes(), ordered.open().readAllBytes()))
                    .isNegative();
            long[] cells = IntStream.of(numbers)
                    .mapToLong(number -> number < 0 ? 0 : expected.get(number) - order.bias())
                    .toArray();
            assertThat(Arrays.mismatch(packed, cells)).isNegative();
        }
    }

    /** Out of order is a NULL, any symbol at all, or the one after the next. */
    private static int[] rows(int symbolCount, int percentOutOfOrder) {
        Random random = new Random(symbolCount);
        IntArrayList numbers = new IntArrayList();
        for (int next = 0; next < symbolCount; ) {
            switch (random.nextInt(100) < percentOutOfOrder ? random.nextInt(3) : -1) {
                case 0 -> numbers.add(RowCursor.NULL);
                case 1 -> numbers.add(random.nextInt(symbolCount));
                case 2 -> next++;
                default -> numbers.add(next++);
            }
        }
        return numbers.toIntArray();
    }

    /** Most have their neighbours' length. Some differ, and some stretches are too long for a length to be noted. */
    private static Spool spool(IntStream numbers, Scratch scratch) {
        Spool spool = new Spool(scratch);
        SymbolBuffer symbol = new SymbolBuffer();
        numbers.forEach(number -> symbol.text("x".repeat(number % 37 == 0 ? 1 : number % 4000 < 20 ? 260 : 0) + number)
                .appendTo(spool));
        return spool;
    }
}
