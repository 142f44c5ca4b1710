package io.github.nifiqvd.core.value;

import static io.github.nifiqvd.core.Tables.dual;
import static io.github.nifiqvd.core.Tables.symbol;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.table.Field;
import java.time.LocalDate;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberLikenessTest {
    private final NumberLikeness likeness = new NumberLikeness(
            new StoredKind(Field.named("At"), ValueType.TIMESTAMP, true, false, true, true, DateSpellings.NONE));
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {1700, 1899, 2024, 2079, 2300})
    void timesThatReadAlikeShareABucket(int year) {
        int alike = 0;
        for (int i = 0; i < 30_000; i++) {
            Moment time = new Moment()
                    .set(
                            LocalDate.ofYearDay(year, 1 + random.nextInt(365)).toEpochDay(),
                            random.nextLong(86_400_000) * 1_000_000
                                    + (random.nextBoolean() ? 0 : random.nextInt(1000) * 1000));
            Symbol arriving = spelling(time);
            Symbol stored = spelling(time);
            if (likeness.differByNoise(arriving, stored)) {
                double noise = likeness.noise(arriving.number());
                assertThat(likeness.bucket(stored.number()))
                        .isIn(likeness.bucket(arriving.number() - noise), likeness.bucket(arriving.number() + noise));
                alike++;
            }
        }
        assertThat(alike).isGreaterThan(10_000);
    }

    @Test
    void theMicrosecondsOfOneMillisecondAreSpreadOut() {
        assertThat(IntStream.range(0, 1000)
                        .mapToLong(micro -> likeness.bucket(Moment.serial(20_000, micro * 1000L)))
                        .distinct()
                        .count())
                .isGreaterThan(50);
    }

    /** A few bits off with or without its text, or printed with nine decimals. */
    private Symbol spelling(Moment time) {
        double off = time.serial() + random.nextInt(-4, 5) * Math.ulp(time.serial());
        return symbol(
                switch (random.nextInt(3)) {
                    case 0 -> off;
                    case 1 -> dual(off, time.toIso(ValueType.TIMESTAMP));
                    default -> Math.rint(time.serial() * 1e9) / 1e9;
                });
    }
}
