package io.github.nifiqvd.core.merge;

import static io.github.nifiqvd.core.Tables.dual;
import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.core.merge.Strategy.UPSERT;
import static io.github.nifiqvd.core.store.TargetFixture.keyed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.store.TargetFixture;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ValuesTest {
    private static final NumberFormat US_DATE = NumberFormat.of("DATE", "M/D/YYYY");

    @TempDir
    private Path folder;

    static Stream<List<Object>> spellingsOfOne() {
        List<Object> ones = List.of(1, 1.0, dual(1.0, "1.00"), dual(1, "001"), "1");
        return ones.stream().flatMap(stored -> ones.stream().map(arriving -> List.of(stored, arriving)));
    }

    @ParameterizedTest
    @MethodSource("spellingsOfOne")
    void everySpellingOfAKeyFindsItsRowAndKeepsItsSymbol(List<Object> keys) {
        TargetFixture orders = new TargetFixture(folder).holding("id,v", row(keys.getFirst(), "old"));

        orders.merge(keyed(UPSERT, "id"), "id,v", row(keys.getLast(), "new"));

        assertThat(orders.rows()).containsExactly(row(keys.getFirst(), "new"));
    }

    @Test
    void paddedTextsAreDifferentKeys() {
        TargetFixture orders = new TargetFixture(folder).holding("id,v", row("01", "a"), row(1, "b"));

        orders.merge(keyed(UPSERT, "id"), "id,v", row("001", "c"), row("01", "d"));

        assertThat(orders.rows()).containsExactly(row(1, "b"), row("001", "c"), row("01", "d"));
    }

    @Test
    void anExactTextOutranksAnEqualNumber() {
        TargetFixture orders = new TargetFixture(folder).holding("id,v", row(dual(1, "001"), "a"));

        orders.merge(keyed(UPSERT, "id"), "id,v", row("001", "b"), row("1", "c"));
        orders.merge(keyed(UPSERT, "id"), "id,v", row("1", "d"));

        assertThat(orders.rows()).containsExactly(row(dual(1, "001"), "b"), row("1", "d"));
    }

    @Test
    void longDecimalsThatShareADoubleStayDifferentKeys() {
        Object first = dual(0.1, "0.10000000000000000001");
        Object second = dual(0.1, "0.10000000000000000002");
        TargetFixture orders = new TargetFixture(folder).holding("id,v", row(first, "a"));

        orders.merge(keyed(UPSERT, "id"), "id,v", row(second, "b"));
        orders.merge(keyed(UPSERT, "id"), "id,v", row(second, "c"));

        assertThat(orders.rows()).containsExactly(row(first, "a"), row("0.10000000000000000002", "c"));
    }

    static Stream<List<Object>> conformances() {
        NumberFormat none = NumberFormat.UNKNOWN;
        NumberFormat german = new NumberFormat("FIX", 2, true, "#.##0,00", ",", ".");
        return Stream.of(
                List.of(none, 5, "7", 7),
                List.of(none, 5, "7.50", dual(7.5, "7.50")),
                List.of(none, 5, "007", "007"),
                List.of(none, 5, "123456789012345678", "123456789012345678"),
                List.of(none, "five", 7, "7"),
                List.of(none, "five", dual(1, "Jan"), dual(1, "Jan")),
                List.of(none, dual(901, "0901"), "0901", dual(901, "0901")),
                List.of(none, dual(901, "0901"), "901", "901"),
                List.of(none, dual(2.7199999999999998 - 4e-16, "2.72"), 2.72, dual(2.7199999999999998 - 4e-16, "2.72")),
                List.of(german, dual(1.5, "1,50"), "1234.5", dual(1234.5, "1.234,50")),
                List.of(german, dual(1.5, "1,50"), "1.234,50", dual(1234.5, "1.234,50")),
                List.of(german, dual(1.5, "1,50"), dual(0.125, "0.125"), dual(0.125, "0.125")),
                List.of(US_DATE, 45_292, "2024-01-05", 45_296),
                List.of(US_DATE, dual(45_292, "1/1/2024"), "1/5/2024", dual(45_296, "1/5/2024")),
                List.of(US_DATE, dual(45_292, "1/1/2024"), dual(45_296, "2024-01-05"), dual(45_296, "1/5/2024")),
                List.of(
                        US_DATE,
                        dual(45_292, "1/1/2024"),
                        "2024-01-05 12:00:00",
                        dual(45_296.5, "2024-01-05 12:00:00")));
    }

    @ParameterizedTest
    @MethodSource("conformances")
    void valuesTakeTheStoredKindWhereNothingIsLost(List<Object> formatStoredArrivingExpected) {
        List<Object> given = formatStoredArrivingExpected;
        List<Field> fields = List.of(Field.named("id"), Field.named("v").withFormat((NumberFormat) given.get(0)));
        TargetFixture orders = new TargetFixture(folder).holding(fields, row(1, given.get(1)));

        orders.merge(keyed(UPSERT, "id"), "id,v", row(2, given.get(2)));

        assertThat(orders.column(1)).containsExactly(given.get(1), given.get(3));
        assertThat(orders.merge(keyed(UPSERT, "id"), "id,v", row(2, given.get(2)))
                        .changesRows())
                .isFalse();
    }

    @Test
    void aDateInAnotherSpellingIsRefused() {
        TargetFixture orders =
                new TargetFixture(folder).holding(List.of(Field.named("day").withFormat(US_DATE)), row(45_292));

        assertThatThrownBy(() -> orders.merge(keyed(UPSERT, "day"), "day", row("01.01.2024")))
                .hasMessageContaining("'01.01.2024' is spelled neither as ISO nor as the field's 'M/D/YYYY'");
    }

    @Test
    void keepsCommentsAndTagsButThoseThatBecomeFalse() {
        Field field = new Field("v", NumberFormat.UNKNOWN, "Amount", List.of("$hidden"));
        TargetFixture orders = new TargetFixture(folder).holding(List.of(field), row(1));

        orders.merge(keyed(UPSERT, "v"), "v", row(1.5));

        assertThat(orders.fields()).containsExactly(field.withTags(List.of("$numeric", "$hidden")));
    }
}
