package io.github.nifiqvd.core.merge;

import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.core.merge.Strategy.APPEND;
import static io.github.nifiqvd.core.merge.Strategy.REPLACE;
import static io.github.nifiqvd.core.merge.Strategy.UPSERT;
import static io.github.nifiqvd.core.store.TargetFixture.keyed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.store.PlannedMerge;
import io.github.nifiqvd.core.store.TargetFixture;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrategiesTest {
    private TargetFixture orders;

    @BeforeEach
    void storeThreeRows(@TempDir Path folder) {
        orders = new TargetFixture(folder).holding("id,v", row(1, "a"), row(2, "b"), row(3, null));
    }

    @Test
    void upsertReplacesByKeyAndLeavesIdenticalRowsInPlace() {
        PlannedMerge plan = orders.merge(keyed(UPSERT, "id"), "id,v", row(1, "a"), row(2, "x"), row(4, "b"));

        assertThat(plan.counts()).isEqualTo(new MergeCounts(1, 1, 0, 4));
        assertThat(orders.rows()).containsExactly(row(1, "a"), row(3, null), row(2, "x"), row(4, "b"));
    }

    @Test
    void nothingNewChangesNothing() {
        assertThat(orders.merge(keyed(UPSERT, "id"), "ID,V", row(3, null), row(1, "a"))
                        .changesRows())
                .isFalse();
    }

    @Test
    void aKeysChangesApplyInOrderOfTheWatermark() {
        orders.merge(keyed(UPSERT, "id").orderField("v"), "id,v", row(1, "10"), row(1, "9"), row(1, null));

        assertThat(orders.rows()).contains(row(1, "10")).hasSize(3);
    }

    @Test
    void aNullKeyIsRefusedByRow() {
        assertThatThrownBy(() -> orders.merge(keyed(UPSERT, "id"), "id,v", row(1, "x"), row(null, "y")))
                .hasMessageContaining("row 2 of the change set has NULL in the key field 'id'");
    }

    @Test
    void flaggedRowsRemoveTheirKeys() {
        PlannedMerge plan = orders.merge(
                keyed(UPSERT, "id").deleteFlagField("v"),
                "id,v",
                row(1, "Y"),
                row(2, " No"),
                row(3, "0.0"),
                row(9, "x"));

        assertThat(plan.counts()).isEqualTo(new MergeCounts(0, 2, 1, 2));
        assertThat(orders.column(0)).containsExactly(2, 3);
    }

    @Test
    void appendNeverChangesAKnownKey() {
        orders.merge(keyed(APPEND, "id"), "id,v", row(1, "x"), row(4, "first"), row(4, "second"));

        assertThat(orders.rows()).containsExactly(row(1, "a"), row(2, "b"), row(3, null), row(4, "first"));
    }

    @Test
    void appendWithoutKeysAddsOnlyTheSurplusOfAWindow() {
        orders.merge(keyed(APPEND).coverage(Coverage.PARTIAL), "id,v", row(3, null), row(3, null), row(2, "b"));

        assertThat(orders.column(0)).containsExactly(1, 2, 3, 3);
    }

    @Test
    void appendWithoutAWindowKnowsAReplayByItsIdAlone() {
        orders.merge(keyed(APPEND).loadId("first"), "id,v", row(1, "a"));
        orders.merge(keyed(APPEND).loadId("second"), "id,v", row(1, "a"));
        orders.merge(keyed(APPEND).loadId("first"), "id,v", row(1, "a"));

        assertThat(orders.column(0)).containsExactly(1, 2, 3, 1, 1);
    }

    @Test
    void aReplayedUpsertDoesNotUndoALaterOne() {
        orders.merge(keyed(UPSERT, "id").loadId("first"), "id,v", row(1, "old"));
        orders.merge(keyed(UPSERT, "id").loadId("second"), "id,v", row(1, "new"));
        orders.merge(keyed(UPSERT, "id").loadId("first"), "id,v", row(1, "old"));

        assertThat(orders.rows()).contains(row(1, "new"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theFullReadAfterANewFieldFillsItInUnderAppend(boolean hasKey) {
        Supplier<MergeRules.Builder> append = () -> hasKey ? keyed(APPEND, "id") : keyed(APPEND);
        orders.merge(append.get().coverage(Coverage.PARTIAL), "id,v,n", row(3, null, 30), row(4, "d", 40));
        orders.merge(
                append.get().coverage(Coverage.FULL), "id,v,n", row(2, "b", 20), row(3, null, 30), row(4, "d", 40));

        assertThat(orders.rows())
                .containsExactlyInAnyOrder(row(1, "a", null), row(2, "b", 20), row(3, null, 30), row(4, "d", 40));
        assertThat(orders.fields().get(2).tags())
                .contains("$numeric", "$integer")
                .doesNotContain(TargetFields.UNFILLED);
    }

    @Test
    void aDroppedRowThatArrivesLateWithNewFieldsIsNotStoredTwice() {
        MergeRules.Builder full = keyed(APPEND).coverage(Coverage.FULL);
        orders.merge(full, "id,v,n", row(2, "b", 20), row(3, null, 30));
        orders.merge(full, "id,v,n,m", row(3, null, 30, "z"));

        orders.merge(full, "id,v,n,m", row(3, null, 30, "z"), row(2, "b", 20, "y"), row(1, "a", 10, "x"));

        assertThat(orders.rows())
                .containsExactlyInAnyOrder(row(1, "a", 10, "x"), row(2, "b", 20, "y"), row(3, null, 30, "z"));
    }

    @Test
    void aNewRowDoesNotReplaceOneFromBeforeTheWatermarkColumn() {
        orders.merge(keyed(APPEND).coverage(Coverage.FULL).orderField("n"), "id,v,n", row(2, "b", 20));

        orders.merge(keyed(APPEND).coverage(Coverage.PARTIAL).orderField("n"), "id,v,n", row(1, "a", 21));

        assertThat(orders.rows()).contains(row(1, "a", null), row(1, "a", 21));
    }

    @Test
    void rowsThatDifferOnlyInALateFieldAllStay() {
        orders.merge(keyed(APPEND).coverage(Coverage.FULL), "id,v,n", row(2, "b", 20), row(3, null, null));

        orders.merge(
                keyed(APPEND).coverage(Coverage.PARTIAL),
                "id,v,n",
                row(2, "b", 21),
                row(3, null, 30),
                row(3, null, null));

        assertThat(orders.column(2)).containsExactly(null, null, 20, 21, 30);
    }

    @Test
    void aMissingFieldIsRefusedUnlessUnionKeepsItsValues() {
        assertThatThrownBy(() -> orders.merge(keyed(UPSERT, "id"), "id,n", row(1, 10)))
                .hasMessageContaining("lacks the stored fields [v]");

        orders.merge(keyed(UPSERT, "id").schemaChange(SchemaChange.UNION), "id,n", row(1, 10), row(4, 40));

        assertThat(orders.rows())
                .containsExactlyInAnyOrder(row(1, "a", 10), row(2, "b", null), row(3, null, null), row(4, null, 40));
    }

    @Test
    void failRefusesANewField() {
        assertThatThrownBy(() ->
                        orders.merge(keyed(UPSERT, "id").schemaChange(SchemaChange.FAIL), "id,v,n", row(1, "a", 1)))
                .hasMessageContaining("new fields [n]");
    }

    @Test
    void replaceKeepsTheSourcesOrderAndNoticesNoChange() {
        assertThat(orders.merge(keyed(REPLACE), "id,v", row(1, "a"), row(2, "b"), row(3, null))
                        .changesRows())
                .isFalse();

        PlannedMerge plan = orders.merge(keyed(REPLACE, "id"), "id,v", row(5, "e"), row(2, "b"), row(1, "x"));

        assertThat(plan.counts()).isEqualTo(new MergeCounts(1, 1, 1, 3));
        assertThat(orders.rows()).containsExactly(row(5, "e"), row(2, "b"), row(1, "x"));
    }

    @Test
    void anEmptyFullLoadWaitsForAPerson() {
        assertThatThrownBy(() -> orders.merge(keyed(REPLACE), "id,v")).hasMessageContaining("would remove every row");

        orders.merge(keyed(REPLACE).maxDeletedPercent(100), "id,v");

        assertThat(orders.rows()).isEmpty();
    }

    @Test
    void aChangeSetWithoutFieldsChangesNothing() {
        assertThat(orders.merge(keyed(UPSERT, "id"), List.of(), List.of(), UnaryOperator.identity())
                        .changesRows())
                .isFalse();
    }
}
