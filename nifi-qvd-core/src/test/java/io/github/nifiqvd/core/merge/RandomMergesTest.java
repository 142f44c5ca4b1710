package io.github.nifiqvd.core.merge;

import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.core.store.TargetFixture.keyed;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.store.TargetFixture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomMergesTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({"1, 40, false", "2, 40, true", "3, 3000, false", "4, 3000, true"})
    void upsertsAndDeletesOnACompositeKeyEqualAMap(long seed, int size, boolean segmented) {
        check(seed, size, segmented, 12);
    }

    @Test
    void giveTheSameWhenTheHeapIsTaken() {
        try (Scratch hog = new Scratch(null)) {
            for (long bytes = 1L << 40; bytes > 0; bytes /= 2) {
                hog.reserve(bytes);
            }
            check(5, 40_000, false, 3);
        }
    }

    private void check(long seed, int size, boolean segmented, int merges) {
        Random random = new Random(seed);
        TargetFixture orders = segmented
                ? new TargetFixture(folder, "Orders_*.qvd", new Segmentation("region", Segmentation.By.VALUE))
                : new TargetFixture(folder);
        Map<List<Object>, List<Object>> model = new HashMap<>();
        for (int merge = 0; merge < merges; merge++) {
            Map<List<Object>, List<Object>> before = new HashMap<>(model);
            List<List<Object>> changes = new ArrayList<>();
            for (int i = 1 + random.nextInt(size); i > 0; i--) {
                List<Object> key = List.of(random.nextInt(size / 2), "line " + random.nextInt(3));
                Object region = random.nextInt(5) == 0 ? null : "r" + random.nextInt(3);
                boolean gone = random.nextInt(4) == 0;
                changes.add(row(key.getFirst(), key.getLast(), region, random.nextInt(size / 20) + 0.5, gone ? 1 : 0));
                model.compute(key, (_, _) -> gone ? null : changes.getLast());
            }

            MergeCounts counts = orders.merge(
                            keyed(Strategy.UPSERT, "id", "line").deleteFlagField("gone"),
                            TargetFixture.fields("id,line,region,amount,gone"),
                            changes,
                            UnaryOperator.identity())
                    .counts();

            assertThat(orders.rows()).hasSize(model.size());
            assertThat(new HashSet<>(orders.rows()).equals(new HashSet<>(model.values())))
                    .isTrue();
            long kept = model.keySet().stream().filter(before::containsKey).count();
            long same = model.keySet().stream()
                    .filter(key -> model.get(key).equals(before.get(key)))
                    .count();
            assertThat(counts)
                    .isEqualTo(new MergeCounts(model.size() - kept, kept - same, before.size() - kept, model.size()));
        }
    }
}
