package io.github.nifiqvd.core.store;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.merge.Job;
import io.github.nifiqvd.core.merge.Merge;
import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.merge.Part;
import io.github.nifiqvd.core.merge.Segmentation;
import io.github.nifiqvd.core.storage.FileReplacement;
import io.github.nifiqvd.core.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** A target that nobody else of ours can change until it is closed. It serves one merge. */
public final class LockedTarget implements AutoCloseable {
    private final Target target;
    private final StoreOptions options;
    private final TargetLock lock;
    private final Segments segments;

    LockedTarget(Target target, StoreOptions options) {
        this.target = target;
        this.options = options;
        try {
            if (!Files.isDirectory(target.folder())) {
                Files.createDirectories(target.folder());
            }
            lock = TargetLock.acquire(target.file("_"), options.lockTimeout());
            try {
                clearLeftovers();
                segments = new Segments(target, options.scratch(), options.workers());
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public TargetState state() {
        return segments.state();
    }

    public long rowCount() {
        return segments.rowCount();
    }

    /** Changes nothing yet. The change set must stay readable until the plan is committed. */
    public PlannedMerge plan(Table changes, MergeRules rules) {
        refuseOtherTables();
        String loadId = rules.replayId();
        Commit commit = new Commit(target, segments, rules, options);
        List<Part> parts = segments.files().stream()
                .map(each -> new Part(
                        each.segment(),
                        each.file().table(),
                        loadId != null && StoreTags.hasLoad(each.fields(), loadId)))
                .toList();
        // A blind append marks each segment that it writes. Others mark only the last, which proves them complete.
        boolean replayed = !rules.appendsBlindly() && parts.stream().anyMatch(Part::hasLoad);
        if (replayed || (parts.isEmpty() && changes.columns().isEmpty())) {
            return new PlannedMerge(null, commit);
        }
        Table arriving = changes.withFields(StoreTags.withoutBookkeeping(changes.fields()));
        if (arriving.info().name().isEmpty()) {
            arriving = arriving.withInfo(arriving.info().withName(target.tableName()));
        }
        Merge merge =
                new Merge(parts, arriving, rules, target.segmentation(), new Job(options.scratch(), options.workers()));
        return new PlannedMerge(merge, commit);
    }

    @Override
    public void close() {
        try (lock) {
            segments.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void clearLeftovers() throws IOException {
        FileReplacement.clearLeftovers(target.folder(), name -> target.segmentOf(name) != null);
        if (!target.isSegmented() && Files.isSymbolicLink(target.file("")) && Files.exists(target.file(""))) {
            Path real = target.file("").toRealPath();
            FileReplacement.clearLeftovers(
                    Objects.requireNonNull(real.getParent()), real.getFileName().toString()::equals);
        }
    }

    private void refuseOtherTables() {
        Segmentation segmentation = target.segmentation();
        for (StoredFile each : segments.files()) {
            if (segmentation != null && !segmentation.admits(each.segment())) {
                throw QvdException.of(
                        "%s matches the QVD Path, but '%s' is not a date, so it may be another table. Move it, or choose a"
                                + " QVD Path that it does not match.",
                        each.path(), each.segment());
            }
        }
    }
}
