package io.github.nifiqvd.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A field of one unit is made distinct at its end, by a route that depends on how its values lie. */
class CountedValuesTest {
    private static final int ROWS = 90_000;
    private static final LocalDateTime START = LocalDateTime.of(2024, 2, 28, 0, 0);

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(strings = {"dense", "rising", "climbing", "scattered", "sparse", "constant", "late outlier"})
    void everyRouteGivesWhatInterningEachValueGives(String lie) {
        List<Long> counts =
                LongStream.range(0, ROWS).mapToObj(row -> count(lie, row)).toList();

        check(counts, count -> count);
        check(counts, count -> BigDecimal.valueOf(count, 2));
        check(counts, count -> START.toLocalDate().plusDays(count % 700_000));
        check(counts, count -> START.plusNanos(count * 1000));
        check(counts, count -> START.plusYears(3000).plusNanos(count * 1_000_000));
    }

    @Test
    void moreScatteredCountsThanTheRingHoldsAreNumberedInBuckets() {
        List<Long> counts = LongStream.range(0, 400_000)
                .mapToObj(row -> row % 11 == 0 ? null : (Long) (random.nextLong(-900_000, 900_000) * 1009))
                .toList();

        check(counts, count -> count);
    }

    @Test
    void microsecondsThatShareASerialStayApart() {
        List<Long> counts = LongStream.range(0, 500).boxed().toList();
        Function<Long, Object> kind =
                count -> LocalDateTime.of(9000, 1, 1, 0, 0).plusNanos(count * 1000);

        assertThat(write(counts, kind, false)).doesNotHaveDuplicates();
    }

    @Test
    void aCountStaysValidAfterAValueOfAnotherKind() {
        try (Scratch scratch = new Scratch(null)) {
            TableWriter writer = new TableWriter(List.of("F"), List.of(ValueType.INT), WriteOptions.DEFAULT, scratch);
            FieldWriter field = writer.field(0);
            long seven = field.integer(7);
            field.integer(8);
            LongStream.of(seven, field.text("x"), seven, field.number(7), field.integer(9))
                    .forEach(field::append);

            assertThat(Tables.rows(writer.finish(TableInfo.named("T"))))
                    .map(List::getFirst)
                    .containsExactly(7, "x", 7, 7, 9);
        }
    }

    private Long count(String lie, long row) {
        return switch (lie) {
            case "dense" -> random.nextInt(9) == 0 ? null : (Long) random.nextLong(-5000, 5000);
            case "rising" -> row * 37 - 1000;
            case "climbing" -> random.nextInt(9) == 0 ? null : (Long) (row / 700 * 50_000 + random.nextInt(2000) * 60);
            case "scattered" -> random.nextLong(-50_000, 50_000) * 1_000_003;
            case "sparse" -> random.nextInt(1000) == 0 ? (Long) (row / 3000 * 99_991) : null;
            case "constant" -> row / 20_000 - 1;
            default -> row == ROWS - 5 ? 0 : (row ^ 1) * 1000;
        };
    }

    private void check(List<Long> counts, Function<Long, Object> kind) {
        assertThat(write(counts, kind, false).equals(write(counts, kind, true))).isTrue();
    }

    /** A text that is interned first, and never appended, keeps the field from counting. */
    private static List<List<Object>> write(List<Long> counts, Function<Long, Object> kind, boolean oneByOne) {
        try (Scratch scratch = new Scratch(null)) {
            TableWriter writer = new TableWriter(List.of("F"), List.of(ValueType.INT), WriteOptions.DEFAULT, scratch);
            if (oneByOne) {
                writer.field(0).text("unused");
            }
            for (Long count : counts) {
                writer.set(0, count == null ? null : kind.apply(count));
                writer.endRow();
            }
            Table table = writer.finish(TableInfo.named("T"));
            List<List<Object>> rows = Tables.rows(table);
            assertThat(QvdReader.readHeader(new ByteArrayInputStream(Tables.bytes(table)))
                            .fieldHeaders()
                            .getFirst()
                            .symbolCount())
                    .isEqualTo(counts.stream()
                            .filter(Objects::nonNull)
                            .map(kind)
                            .distinct()
                            .count());
            return rows;
        }
    }
}
