package io.github.nifiqvd.core.load.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.load.Extraction;
import io.github.nifiqvd.core.load.Load;
import io.github.nifiqvd.core.load.TimeWindows;
import io.github.nifiqvd.core.merge.LiveKeys;
import io.github.nifiqvd.core.merge.Segmentation;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.store.LockedTarget;
import io.github.nifiqvd.core.store.StoreOptions;
import io.github.nifiqvd.core.store.Target;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.watermark.Position;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import io.github.nifiqvd.core.watermark.Window;
import io.github.nifiqvd.core.watermark.WindowAttributes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.function.Supplier;

/** One random life of a source, a flow and its QVDs, in which the promise is checked now and then. */
final class History {
    private static final int STEPS = 60;
    private static final String INPUT = "Input";
    private static final String OUTPUT = "Orders";

    /** A protection that a history does without, to show that the checks notice. */
    enum Without {
        NOTHING,
        BUFFER,
        GAP_CHECK
    }

    private record FlowFile(String qvd, byte[] content, Map<String, String> attributes, String id) {}

    private final Scenario scenario;
    private final Without without;
    private final Random random;
    private final Model model;
    private final Folder folder;
    private final WatermarkPolicy policy;
    private final Expectation expectation;
    private final List<FlowFile> queue = new ArrayList<>();
    private final List<String> steps = new ArrayList<>();
    private int checks;
    private int partialChecks;

    History(Scenario scenario, Without without, long seed, Path path) {
        this.scenario = scenario;
        this.without = without;
        random = new Random(new Random(seed).nextLong() + seed);
        model = new Model(scenario, random);
        folder = new Folder(path, random);
        expectation = new Expectation(scenario, model);
        policy = without == Without.BUFFER
                ? new WatermarkPolicy(WatermarkPolicy.DEFAULT.tags(), Duration.ZERO, 0, null)
                : WatermarkPolicy.DEFAULT;
        steps.add(scenario + " with seed " + seed + " at " + model.clock());
    }

    void live() {
        try {
            for (int i = 0; i < STEPS; i++) {
                step();
            }
            check();
            checkIdle();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(e + "\n" + String.join("\n", steps), e);
        }
    }

    int checks() {
        return checks;
    }

    /** The checks that no full read made easy. */
    int partialChecks() {
        return partialChecks;
    }

    private void step() {
        int dice = random.nextInt(100);
        if (dice < 58) {
            disturbSource();
        } else if (dice < 59) {
            steps.add("new column");
            model.addColumn();
        } else if (dice < 70) {
            readInto(queue);
            if (without == Without.GAP_CHECK) {
                // Chance alone would take hundreds of histories to leave a gap.
                steps.add("restore " + folder.restore());
                mergeWhateverHappens(queue.removeLast());
            }
        } else if (dice < 82 && !queue.isEmpty()) {
            int index = random.nextInt(queue.size());
            mergeWhateverHappens(random.nextInt(3) == 0 ? queue.get(index) : queue.remove(index));
        } else if (dice < 87) {
            folder.backUp();
        } else if (dice < 90) {
            steps.add("restore " + folder.restore());
        } else if (dice < 91) {
            steps.add("delete " + folder.delete());
        } else {
            check();
        }
    }

    private void disturbSource() {
        int dice = random.nextInt(30);
        if (dice < 19) {
            steps.add(model.change());
        } else if (dice < 27) {
            model.pass(Duration.ofSeconds(1 + random.nextInt(random.nextBoolean() ? 300 : 1500)));
            steps.add("now " + model.clock());
        } else if (dice < 29) {
            steps.add("commit");
            model.commitOne();
        } else {
            steps.add("purge");
            model.purgeLogs();
        }
    }

    private void readInto(List<FlowFile> flowFiles) {
        if (scenario == Scenario.TRANSFORM
                && random.nextBoolean()
                && target(INPUT).state().exists()) {
            transform(this::disturbInput).ifPresent(flowFiles::add);
        } else {
            flowFiles.add(extract(() -> {
                for (int i = random.nextInt(3) == 0 ? random.nextInt(12) : 0; i > 0; i--) {
                    disturbSource();
                }
            }));
        }
    }

    private void disturbInput() {
        if (random.nextInt(3) == 0) {
            steps.add("restore " + folder.restore());
        }
    }

    /** A refused change set must leave the files alone, and a run may die before it has renamed them all. */
    private void mergeWhateverHappens(FlowFile flowFile) {
        SortedMap<Path, byte[]> before = folder.snapshot();
        try {
            merge(flowFile);
        } catch (QvdException e) {
            steps.add("refused: " + e.getMessage());
            assertThat(e.getMessage()).containsAnyOf("leave a gap", "lacks the stored fields", "no input");
            assertThat(folder.snapshot()).containsExactlyEntriesOf(before);
        }
        if (random.nextInt(8) == 0) {
            steps.add("crash before " + folder.revertSome(before));
        }
    }

    private void check() {
        steps.add("check");
        FlowFile last = extract(() -> {});
        merge(last);
        if (scenario == Scenario.TRANSFORM) {
            expectation.assertKept(folder.rows(INPUT));
            last = transform(() -> {}).orElseThrow();
            merge(last);
        }
        expectation.assertKept(folder.rows(OUTPUT));
        checks++;
        partialChecks += last.attributes.containsKey(WindowAttributes.FROM) ? 1 : 0;
    }

    /** Once any repair is over, runs with nothing new write nothing. */
    private void checkIdle() {
        assertSettles(() -> extract(() -> {}));
        if (scenario == Scenario.TRANSFORM) {
            assertSettles(() -> transform(() -> {}).orElseThrow());
        }
    }

    private void assertSettles(Supplier<FlowFile> read) {
        Load.Outcome outcome = Load.Outcome.WRITTEN;
        for (int i = 0; i < 3 && outcome == Load.Outcome.WRITTEN; i++) {
            outcome = merge(read.get());
        }
        assertThat(outcome).isEqualTo(Load.Outcome.NOTHING_NEW);
    }

    private FlowFile extract(Runnable meanwhile) {
        String qvd = scenario == Scenario.TRANSFORM ? INPUT : OUTPUT;
        try (Scratch scratch = new Scratch(null)) {
            ModelTable table = new ModelTable(model, scenario, random, meanwhile, scratch);
            Extraction.Result read = new Extraction(table, target(qvd).state(), policy, false).read(scratch);
            return flowFile(qvd, Tables.bytes(read.rows()), read.window());
        }
    }

    /** @param meanwhile what happens between the window and the fetch, which fails if the input is gone */
    private Optional<FlowFile> transform(Runnable meanwhile) {
        folder.backdate();
        Window window = new TimeWindows(List.of(target(OUTPUT)), policy, false)
                .following(List.of(target(INPUT)), model.clock());
        meanwhile.run();
        if (!target(INPUT).state().exists()) {
            return Optional.empty();
        }
        List<Map<String, String>> rows = folder.rows(INPUT).stream()
                .filter(row -> window.isFull()
                        || !row.containsKey("modified")
                        || !window.from().isAfter(Position.Type.TIME.parse(row.get("modified"))))
                .toList();
        List<String> columns =
                target(INPUT).state().fields().stream().map(Field::name).toList();
        try (Scratch scratch = new Scratch(null)) {
            return Optional.of(flowFile(OUTPUT, Tables.bytes(ModelTable.table(columns, rows, scratch)), window));
        }
    }

    private FlowFile flowFile(String qvd, byte[] content, Window window) {
        String id = "set " + steps.size();
        steps.add("read " + id + " for " + qvd + " " + window.describe() + " to " + window.to());
        Map<String, String> attributes = new HashMap<>(WindowAttributes.of(window));
        if (without == Without.GAP_CHECK && window.from() instanceof Position.Time) {
            // A window that claims to reach back for ever passes the check whatever it holds.
            attributes.put(WindowAttributes.FROM, "1970-01-01 00:00:00");
        }
        return new FlowFile(qvd, content, attributes, id);
    }

    private Load.Outcome merge(FlowFile flowFile) {
        steps.add("merge " + flowFile.id);
        Window window =
                WindowAttributes.parse(flowFile.attributes, model.clock()).orElseThrow();
        List<Map<String, String>> rowsBefore = folder.rows(OUTPUT);
        try (Scratch scratch = new Scratch(null);
                LockedTarget target = target(flowFile.qvd).lock(StoreOptions.of(scratch))) {
            Load.Result result = new Load(Tables.read(flowFile.content, scratch), window, policy)
                    .into(target, scenario.rules().loadId(flowFile.id), () -> liveKeys(flowFile.qvd, scratch));
            steps.add("  " + result);
            if (result.outcome() == Load.Outcome.WRITTEN) {
                folder.snapshot()
                        .values()
                        .forEach(qvd -> assertThat(QvdLint.findings(qvd)).isEmpty());
            }
            expectation.assertNoHistoryLost(rowsBefore, Folder.rowsOf(flowFile.content), folder.rows(OUTPUT));
            return result.outcome();
        }
    }

    private LiveKeys liveKeys(String qvd, Scratch scratch) {
        boolean derived = scenario == Scenario.TRANSFORM && qvd.equals(OUTPUT);
        if (derived && !target(INPUT).state().exists()) {
            throw new QvdException("There is no input");
        }
        return scenario.liveKeys(
                () -> ModelTable.table(List.of("id"), derived ? folder.rows(INPUT) : model.rows(), scratch));
    }

    private Target target(String qvd) {
        return scenario == Scenario.SEGMENTED
                ? Target.of(folder.resolve(qvd) + "_*.qvd", new Segmentation("due", Segmentation.By.MONTH))
                : Target.of(folder.resolve(qvd) + ".qvd", null);
    }
}
