package io.github.nifiqvd.core.merge;

import static io.github.nifiqvd.core.Tables.dual;
import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.core.merge.Strategy.APPEND;
import static io.github.nifiqvd.core.merge.Strategy.UPSERT;
import static io.github.nifiqvd.core.store.TargetFixture.keyed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.store.TargetFixture;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Change sets that meet values as Qlik leaves them. */
class QlikValuesTest {
    private static final NumberFormat NONE = NumberFormat.UNKNOWN;
    private static final NumberFormat US_DATE = NumberFormat.of("DATE", "M/D/YYYY");
    private static final NumberFormat CENTS = new NumberFormat("FIX", 2, true, "###0,00", ",", "");
    private static final MergeRules.Builder OVERLAPPING =
            MergeRules.builder(APPEND).coverage(Coverage.PARTIAL);

    @TempDir
    private Path folder;

    static Stream<Arguments> sameValues() {
        return Stream.of(
                Arguments.of(US_DATE, 40949.76596259163, "2012-02-10 18:22:59.167917"),
                Arguments.of(US_DATE, 40949.76596259163, dual(40949.765962591635, "2012-02-10 18:22:59.167917")),
                Arguments.of(NONE, dual(6.5511886764042355, "6.551188676404236"), 6.551188676404236),
                Arguments.of(NONE, dual(6.5511886764042355, "6.551188676404236"), "6.551188676404236"),
                Arguments.of(CENTS, 1862.6000000000001, dual(1862.6, "1862.60")),
                Arguments.of(CENTS, 1862.6000000000001, "1862,60"),
                Arguments.of(NONE, dual(48.309999999999995, "48.31"), "48.309999999999995"),
                Arguments.of(NONE, dual(45_292, "202401"), "202401"),
                Arguments.of(NONE, dual(45_304, "1/13/2024"), "1/13/2024"),
                Arguments.of(US_DATE, 45_292, "45292"),
                Arguments.of(US_DATE, 45_292, "2024/01/01"),
                Arguments.of(US_DATE, 45_292.5, "2024-01-01 12:00"),
                Arguments.of(US_DATE, 0, "1899-12-30"));
    }

    @ParameterizedTest
    @MethodSource("sameValues")
    void aValueThatIsReadAgainAddsNoRow(NumberFormat format, Object stored, Object arriving) {
        TargetFixture orders = holding(format, stored);

        orders.merge(OVERLAPPING, "v", row(arriving));
        orders.merge(keyed(UPSERT, "v"), "v", row(arriving));

        assertThat(orders.column(0)).containsExactly(stored);
    }

    static Stream<Arguments> newValues() {
        return Stream.of(
                Arguments.of(NONE, 0.30000000000000004, 0.3, 0.3),
                Arguments.of(CENTS, 9234567890123.49, 9234567890123.5, 9234567890123.5),
                Arguments.of(CENTS, 0.3, 0.30000000000000004, 0.30000000000000004),
                Arguments.of(
                        US_DATE,
                        40949.76596259163,
                        "2012-02-10 18:22:59.167918",
                        dual(40949.76596259164, "2012-02-10 18:22:59.167918")),
                Arguments.of(NONE, dual(45_304, "1/13/2024"), "2/1/2024", dual(45_323, "2/1/2024")),
                Arguments.of(NONE, dual(45_304, "13/01/2024"), "02/01/2024", dual(45_293, "02/01/2024")),
                Arguments.of(NONE, dual(45_304, "13.01.2024"), "14.01.2024 12:00", dual(45_305.5, "14.01.2024 12:00")),
                Arguments.of(NONE, dual(45_292, "202401"), "202402", "202402"),
                Arguments.of(US_DATE, 45_292, "0000-00-00", "0000-00-00"));
    }

    @ParameterizedTest
    @MethodSource("newValues")
    void anotherValueIsAddedOnce(NumberFormat format, Object stored, Object arriving, Object expected) {
        TargetFixture orders = holding(format, stored);

        orders.merge(OVERLAPPING, "v", row(arriving));
        orders.merge(OVERLAPPING, "v", row(arriving));

        assertThat(orders.column(0)).containsExactly(stored, expected);
    }

    static Stream<Arguments> unclearDates() {
        return Stream.of(
                Arguments.of(NONE, dual(45_292, "1/1/2024"), "2/1/2024"),
                Arguments.of(NONE, dual(45_292, "2024-01-01"), "2/1/2024"),
                Arguments.of(US_DATE, 45_292, "2024-01-05T10:00:00Z"),
                Arguments.of(US_DATE, 45_292, "Jan 5, 2024"));
    }

    @ParameterizedTest
    @MethodSource("unclearDates")
    void anUnclearDateIsRefused(NumberFormat format, Object stored, String arriving) {
        TargetFixture orders = holding(format, stored);

        assertThatThrownBy(() -> orders.merge(OVERLAPPING, "v", row(arriving)))
                .hasMessageContaining("'" + arriving + "' is spelled neither as ISO nor as the field's");
    }

    @Test
    void aNewRowDoesNotTakeAnotherRowsLabel() {
        TargetFixture orders =
                new TargetFixture(folder).holding("id,code,quarter", row(1, dual(901, "0901"), dual(1, "Q1")));

        orders.merge(OVERLAPPING, "id,code,quarter", row(2, "901", "1"));
        orders.merge(OVERLAPPING, "id,code,quarter", row(2, "901", "1"));

        assertThat(orders.rows()).containsExactly(row(1, dual(901, "0901"), dual(1, "Q1")), row(2, "901", "1"));
    }

    @Test
    void anEmptyCellThatQlikStoredAsTextIsTheNullThatArrives() {
        TargetFixture orders = new TargetFixture(folder).holding("id,note", row(1, ""), row(2, "a"));

        orders.merge(OVERLAPPING, "id,note", row(1, null), row(2, "a"), row(3, null));
        assertThat(orders.rows()).containsExactly(row(1, ""), row(2, "a"), row(3, null));

        orders.merge(OVERLAPPING, "id,note", row(1, null), row(1, ""));
        assertThat(orders.rows()).containsExactly(row(1, ""), row(2, "a"), row(3, null), row(1, null));
    }

    @Test
    void twoStoredNumbersThatReadAlikeBothMatch() {
        TargetFixture orders = new TargetFixture(folder)
                .holding("id,v", row(1, dual(45.599999999999994, "$45.60")), row(2, dual(45.6, "$45.60")));

        assertThat(orders.merge(OVERLAPPING, "id,v", row(1, 45.6), row(2, 45.6)).changesRows())
                .isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"UPSERT", "REPLACE"})
    void anUpdateStoresWhatArrivesForValuesThatReadAlikeAndThenSettles(Strategy strategy) {
        TargetFixture orders = new TargetFixture(folder)
                .holding("id,v", row(1, dual(45.599999999999994, "$45.60")), row(2, dual(45.6, "$45.60")), row(3, ""));

        orders.merge(keyed(strategy, "id"), "id,v", row(1, 45.6), row(2, 45.6), row(3, null));

        assertThat(orders.column(1))
                .containsExactlyInAnyOrder(
                        strategy == UPSERT ? dual(45.6, "$45.60") : 45.6,
                        strategy == UPSERT ? dual(45.6, "$45.60") : 45.6,
                        null);
        assertThat(orders.merge(keyed(strategy, "id"), "id,v", row(1, 45.6), row(2, 45.6), row(3, null))
                        .changesRows())
                .isFalse();
    }

    @Test
    void aYearIsNoScopeStartForDatesWithoutAFormat() {
        TargetFixture orders = new TargetFixture(folder)
                .holding("id,day", row(1, dual(36_526, "2000-01-01")), row(2, dual(45_292, "2024-01-01")));
        try (Scratch scratch = new Scratch(null)) {
            LiveKeys live = new LiveKeys(Tables.table(scratch, "id", row(2)), new LiveKeys.Scope("day", "2024"));

            assertThatThrownBy(() -> orders.merge(keyed(UPSERT, "id").liveKeys(live), "id,day"))
                    .hasMessageContaining("Give an ISO date");
        }
    }

    @Test
    void storedFieldsOfOneNameAreRefused() {
        try (Scratch scratch = new Scratch(null)) {
            List<Part> stored = List.of(new Part("", Tables.table(scratch, "a,a,b", row(1, 2, 3)), false));
            Table changes = Tables.table(scratch, "a,b", row(4, 5));

            assertThatThrownBy(
                            () -> new Merge(stored, changes, OVERLAPPING.build(), null, new Job(scratch, Workers.ONE)))
                    .hasMessageContaining("two fields named 'a'");
        }
    }

    private TargetFixture holding(NumberFormat format, Object value) {
        return new TargetFixture(folder).holding(List.of(Field.named("v").withFormat(format)), row(value));
    }
}
