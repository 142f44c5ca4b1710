package io.github.nifiqvd.core.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.value.StoredKind;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SymbolMatcherTest {
    private static final int STORED = 2_400_000;
    private static final int EVERY = 17;

    /** So many arrive, among so many more, that the stored ones are sifted first. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void siftingLosesNoMatch(boolean keys) {
        try (Scratch scratch = new Scratch(null)) {
            Symbols stored = symbols(STORED, SymbolMatcherTest::value, scratch);
            // As a key, a number also arrives as its digits.
            Symbols arriving = symbols(
                    STORED / EVERY,
                    number -> keys && number % 4 == 0 ? value(number * EVERY).toString() : value(number * EVERY),
                    scratch);
            StoredKind kind = StoredKind.of(new Column(Field.named("F"), stored), scratch);
            int[] found = new int[arriving.count()];
            Arrays.fill(found, -1);

            new SymbolMatcher(arriving, kind, keys, scratch).match(stored, (number, own, _) -> found[own] = number);

            assertThat(IntStream.range(0, found.length).filter(own -> found[own] != own * EVERY))
                    .isEmpty();
        }
    }

    private static Object value(int number) {
        return number % 2 == 0 ? (Object) number : "t" + number;
    }

    private static Symbols symbols(int count, IntFunction<Object> values, Scratch scratch) {
        Spool spool = new Spool(scratch);
        IntStream.range(0, count)
                .forEach(number -> Tables.symbol(values.apply(number)).appendTo(spool));
        return Symbols.of("F", spool, count, scratch);
    }
}
