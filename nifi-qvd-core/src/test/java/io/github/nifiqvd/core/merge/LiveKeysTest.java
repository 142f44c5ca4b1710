package io.github.nifiqvd.core.merge;

import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.core.merge.Strategy.UPSERT;
import static io.github.nifiqvd.core.store.TargetFixture.keyed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.store.PlannedMerge;
import io.github.nifiqvd.core.store.TargetFixture;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveKeysTest {
    private static final List<Field> FIELDS =
            List.of(Field.named("id"), Field.named("day").withFormat(NumberFormat.of("DATE", "M/D/YYYY")));
    private static final int NEW_YEAR_2024 = 45_292;

    private final Scratch scratch = new Scratch(null);
    private TargetFixture orders;

    @BeforeEach
    void storeARowADay(@TempDir Path folder) {
        orders = new TargetFixture(folder);
        List<List<Object>> rows = IntStream.range(0, 200)
                .mapToObj(id -> row(id, NEW_YEAR_2024 + id))
                .toList();
        orders.merge(keyed(UPSERT, "id"), FIELDS, rows, UnaryOperator.identity());
    }

    @AfterEach
    void closeScratch() {
        scratch.close();
    }

    @Test
    void removesStoredAndArrivingRowsThatTheSourceLacks() {
        PlannedMerge plan = orders.merge(live(10, 201, null), "id,day", row(5, 1), row(200, 1), row(300, 1));

        assertThat(plan.counts()).isEqualTo(new MergeCounts(1, 0, 10, 191));
        assertThat(plan.missingLiveKeys()).isEmpty();
    }

    @Test
    void samplesTheSameMissingKeysInEveryRun() {
        Set<Long> missing = orders.merge(live(0, 300, null), "id,day").missingLiveKeys();

        assertThat(missing)
                .hasSize(8)
                .isEqualTo(orders.merge(live(1, 300, null), "id,day").missingLiveKeys());
    }

    @Test
    void judgesOnlyRowsInScope() {
        orders.merge(live(40, 200, "2024-02-01"), "id,day");

        assertThat(orders.column(0)).hasSize(191).contains(30, 40).doesNotContain(31, 39);
    }

    @Test
    void refusesAScopeStartOfTheWrongKind() {
        assertThatThrownBy(() -> orders.merge(live(40, 200, "2024"), "id,day"))
                .hasMessageContaining("Give an ISO date");
    }

    @Test
    void aMassDeleteWaitsForAPerson() {
        assertThatThrownBy(() -> orders.merge(live(0, 99, null), "id,day"))
                .hasMessageContaining("would remove 101 of 200 rows, more than Max Deleted Percent (50)");
        assertThatThrownBy(() -> orders.merge(live(0, 0, null).maxDeletedPercent(99), "id,day"))
                .hasMessageContaining("every row");
        assertThat(orders.rows()).hasSize(200);
    }

    /** As text and under another name, as a CSV might give them. */
    private MergeRules.Builder live(int from, int to, String scopeStart) {
        List<List<Object>> keys = IntStream.range(from, to)
                .mapToObj(id -> row(Integer.toString(id)))
                .toList();
        Table table = Tables.table(scratch, List.of(Field.named("order_id")), keys);
        return keyed(UPSERT, "id")
                .liveKeys(new LiveKeys(table, scopeStart == null ? null : new LiveKeys.Scope("day", scopeStart)));
    }
}
