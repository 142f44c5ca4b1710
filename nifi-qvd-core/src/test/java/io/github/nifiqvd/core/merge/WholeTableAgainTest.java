package io.github.nifiqvd.core.merge;

import static io.github.nifiqvd.core.Tables.dual;
import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.core.store.TargetFixture.keyed;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.store.TargetFixture;
import io.github.nifiqvd.core.table.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** So many symbols arrive that their copies are paired off before anything is indexed. */
class WholeTableAgainTest {
    private static final int ROWS = 70_000;
    private static final List<Field> FIELDS = TargetFixture.fields("id,code,amount");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyTheRowsThatDifferAreReplaced(boolean shuffled) {
        TargetFixture orders = new TargetFixture(folder);
        List<List<Object>> rows = IntStream.range(0, ROWS)
                .mapToObj(id -> row(id - 9, "code " + id, dual(id + 0.5, id + ".5")))
                .collect(Collectors.toCollection(ArrayList::new));
        orders.merge(keyed(Strategy.UPSERT, "id"), FIELDS, rows, UnaryOperator.identity());
        for (int id = 0; id < ROWS; id += 100) {
            rows.set(id, row(id - 9, id % 200 == 0 ? null : "new " + id, dual(id + 0.25, id + ".25")));
        }
        rows.add(row(ROWS, "code 1", dual(1.5, "1.5")));
        // A block that has moved makes the walk lose its trail.
        Collections.rotate(rows.subList(1000, 9000), 777);
        if (shuffled) {
            Collections.shuffle(rows, new Random(1));
        }

        MergeCounts counts = orders.merge(keyed(Strategy.UPSERT, "id"), FIELDS, rows, UnaryOperator.identity())
                .counts();

        assertThat(counts).isEqualTo(new MergeCounts(1, ROWS / 100, 0, ROWS + 1));
        assertThat(new HashSet<>(orders.rows()).equals(new HashSet<>(rows))).isTrue();
    }
}
