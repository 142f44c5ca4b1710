package io.github.nifiqvd.core.store;

import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.core.store.TargetFixture.keyed;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.merge.Coverage;
import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.merge.Segmentation;
import io.github.nifiqvd.core.merge.Strategy;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A source that changes in numbered steps, loaded with the step as its watermark. Its main method loads until killed. */
enum Step {
    KEYED,
    KEYLESS,
    SEGMENTED;

    private static final String TAG = "Step_";
    private static final int ROWS = 3000;
    private static final int NEW_ROWS = 20;

    public static void main(String[] arguments) {
        Step load = valueOf(arguments[0]);
        Target target = load.fixture(Path.of(arguments[1])).target();
        while (true) {
            load.run(target, () -> System.out.println("committing"));
        }
    }

    static List<Field> tagged(List<Field> fields, String tag) {
        List<Field> tagged = new ArrayList<>(fields);
        Stream<String> others = fields.getFirst().tags().stream().filter(each -> !each.startsWith(TAG));
        tagged.set(
                0,
                fields.getFirst().withTags(Stream.concat(others, Stream.of(tag)).toList()));
        return tagged;
    }

    static int watermark(TargetState state) {
        return state.fields().stream()
                .flatMap(field -> field.tags().stream())
                .filter(tag -> tag.startsWith(TAG))
                .mapToInt(tag -> Integer.parseInt(tag.substring(TAG.length())))
                .max()
                .orElse(0);
    }

    TargetFixture fixture(Path folder) {
        return this == SEGMENTED
                ? new TargetFixture(folder, "Orders_*.qvd", new Segmentation("region", Segmentation.By.VALUE))
                : new TargetFixture(folder);
    }

    /** Loads the next step, with the one before it as the overlap. */
    void run(Target target, Runnable beforeCommit) {
        try (Scratch scratch = new Scratch(null);
                LockedTarget locked = target.lock(StoreOptions.of(scratch))) {
            TargetState state = locked.state();
            int step = watermark(state) + 1;
            boolean full = !state.exists() || !state.consistent();
            Set<List<Object>> old = full ? Set.of() : new HashSet<>(source(step - 2));
            List<List<Object>> changes =
                    source(step).stream().filter(row -> !old.contains(row)).toList();
            MergeRules.Builder rules = this == KEYLESS ? keyed(Strategy.APPEND) : keyed(Strategy.UPSERT, "id");
            locked.plan(
                            Tables.table(scratch, TargetFixture.fields("id,region,changed"), changes),
                            rules.coverage(full ? Coverage.FULL : Coverage.PARTIAL)
                                    .build())
                    .commit(fields -> {
                        beforeCommit.run();
                        return tagged(fields, TAG + String.format(Locale.ROOT, "%014d", step));
                    });
        }
    }

    /** With keys, each step also changes a tenth of the rows and moves them to another region. */
    List<List<Object>> source(int step) {
        return IntStream.range(0, step < 1 ? 0 : ROWS + step * NEW_ROWS)
                .mapToObj(id -> {
                    int changed = this == KEYLESS ? 0 : (step + id % 10) / 10;
                    return row(this == KEYLESS ? id / 2 : id, "r" + (id / 2 + changed) % 5, changed);
                })
                .toList();
    }
}
