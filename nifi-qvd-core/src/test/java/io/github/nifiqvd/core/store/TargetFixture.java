package io.github.nifiqvd.core.store;

import static io.github.nifiqvd.core.merge.Strategy.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.merge.Segmentation;
import io.github.nifiqvd.core.merge.Strategy;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Field;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A target in a test's folder. Every file that a merge leaves must follow Qlik's rules. */
public final class TargetFixture {
    private final Path folder;
    private final Target target;
    private int backups;

    public TargetFixture(Path folder) {
        this(folder, "Orders.qvd", null);
    }

    public TargetFixture(Path folder, String name, Segmentation segmentation) {
        this.folder = folder;
        target = Target.of(folder + File.separator + name, segmentation);
    }

    public TargetFixture keepingBackups(int count) {
        backups = count;
        return this;
    }

    public Target target() {
        return target;
    }

    public Path file() {
        return target.file("");
    }

    @SafeVarargs
    public final TargetFixture holding(String names, List<Object>... rows) {
        merge(MergeRules.builder(APPEND), names, rows);
        return this;
    }

    @SafeVarargs
    public final TargetFixture holding(List<Field> fields, List<Object>... rows) {
        merge(MergeRules.builder(APPEND), fields, List.of(rows), UnaryOperator.identity());
        return this;
    }

    @SafeVarargs
    public final PlannedMerge merge(MergeRules.Builder rules, String names, List<Object>... rows) {
        return merge(rules, fields(names), List.of(rows), UnaryOperator.identity());
    }

    public PlannedMerge merge(
            MergeRules.Builder rules, List<Field> fields, List<List<Object>> rows, UnaryOperator<List<Field>> retag) {
        try (Scratch scratch = new Scratch(null);
                LockedTarget locked =
                        target.lock(new StoreOptions(scratch, new Workers(2), backups, Duration.ofMinutes(1)))) {
            PlannedMerge plan = locked.plan(Tables.table(scratch, fields, rows), rules.build());
            if (plan.changesRows() || !locked.state().consistent()) {
                plan.commit(retag);
                files().forEach(file -> assertThat(QvdLint.findings(file)).isEmpty());
            }
            return plan;
        }
    }

    public List<List<Object>> rows() {
        return files().stream().flatMap(file -> Tables.rows(file).stream()).toList();
    }

    public List<Object> column(int index) {
        return rows().stream().map(row -> row.get(index)).toList();
    }

    public List<Field> fields() {
        return target.state().fields();
    }

    public List<Path> files() {
        return names().stream()
                .filter(name -> target.segmentOf(name) != null)
                .map(folder::resolve)
                .toList();
    }

    /** Everything in the folder but the lock. */
    public List<String> names() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.endsWith(".lock"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Field> fields(String names) {
        return Stream.of(names.split(",")).map(Field::named).toList();
    }

    public static MergeRules.Builder keyed(Strategy strategy, String... keys) {
        return MergeRules.builder(strategy).keyFields(List.of(keys));
    }
}
