package io.github.nifiqvd.core.merge;

import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.core.store.TargetFixture.keyed;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.store.TargetFixture;
import io.github.nifiqvd.core.table.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bare ints are matched in a way that depends on how far apart the arriving ones lie. */
class IntKeysTest {
    private static final int ROWS = 1500;
    private static final List<Field> FIELDS = TargetFixture.fields("id,state");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({"0, 1, 1", "-700, 1, 100", "-2147483648, 3, 50", "2147480649, 2, 7", "-2147483648, 2865221, 1"})
    void exactlyTheKeysThatArriveAreReplaced(int first, int step, int oneIn) {
        TargetFixture orders = new TargetFixture(folder);
        List<List<Object>> stored = new ArrayList<>();
        List<List<Object>> kept = new ArrayList<>();
        List<List<Object>> arriving = new ArrayList<>();
        for (int i = 0; i < ROWS; i++) {
            stored.add(row(first + i * step, "old"));
            if (i % oneIn == 0 || i == ROWS - 1) {
                arriving.add(row(first + i * step, "new"));
            } else {
                kept.add(stored.getLast());
            }
        }
        orders.merge(keyed(Strategy.UPSERT, "id"), FIELDS, stored, UnaryOperator.identity());

        orders.merge(keyed(Strategy.UPSERT, "id"), FIELDS, arriving, UnaryOperator.identity());

        kept.addAll(arriving);
        assertThat(orders.rows()).isEqualTo(kept);
    }
}
