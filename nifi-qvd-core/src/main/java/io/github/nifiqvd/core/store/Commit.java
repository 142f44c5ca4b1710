package io.github.nifiqvd.core.store;

import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.format.QvdWriter;
import io.github.nifiqvd.core.merge.Coverage;
import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.merge.Revision;
import io.github.nifiqvd.core.storage.FileReplacement;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes and syncs every new file before it renames the first. The watermark goes only into the one renamed last, so
 * no crash leaves a watermark without its rows.
 */
final class Commit {
    /** Matches no segments, so that only a full read can vouch for them again. */
    private static final String BROKEN_DIGEST = "0";

    private static final System.Logger LOG = System.getLogger(Commit.class.getName());

    private final Target target;
    private final Segments segments;
    private final MergeRules rules;
    private final StoreOptions options;
    private final Map<String, StoredFile> stored = new HashMap<>();

    Commit(Target target, Segments segments, MergeRules rules, StoreOptions options) {
        this.target = target;
        this.segments = segments;
        this.rules = rules;
        this.options = options;
        segments.files().forEach(each -> stored.put(each.segment(), each));
    }

    long storedRows() {
        return segments.rowCount();
    }

    void run(List<Revision> revisions, UnaryOperator<List<Field>> retag) throws IOException {
        List<Revision> written = toWrite(revisions);
        List<Table> tables = tag(written, retag);
        @Nullable FileReplacement[] replacements = new FileReplacement[written.size()];
        try {
            Workers each = options.workers().shareOf(written.size());
            options.workers().forEach(written.size(), i -> {
                try {
                    FileReplacement replacement =
                            new FileReplacement(target.file(written.get(i).segment()));
                    replacements[i] = replacement;
                    write(written.get(i).segment(), tables.get(i), replacement, each);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            // Windows cannot replace a file that is open.
            segments.close();
            written.forEach(revision -> refuseIfReplaced(revision.segment()));
            for (int i = 0; i < written.size(); i++) {
                rename(written.get(i).segment(), Objects.requireNonNull(replacements[i]));
            }
        } finally {
            for (FileReplacement replacement : replacements) {
                if (replacement != null) {
                    replacement.close();
                }
            }
        }
    }

    /** A row that moves reaches its new segment before it leaves the old. Tags alone go to the smallest segment. */
    private static List<Revision> toWrite(List<Revision> revisions) {
        List<Revision> changed = revisions.stream()
                .filter(Revision::changes)
                .sorted(Comparator.comparing(Revision::losesRows).thenComparing(revision -> revision.addedCount() == 0))
                .toList();
        return changed.isEmpty()
                ? List.of(Collections.min(revisions, Comparator.comparingInt(Revision::rowCount)))
                : changed;
    }

    private List<Table> tag(List<Revision> written, UnaryOperator<List<Field>> retag) {
        SortedMap<String, String> versions = segments.versions();
        List<Table> tables = new ArrayList<>();
        for (Revision revision : written) {
            boolean last = tables.size() == written.size() - 1;
            Table table = revision.table();
            List<Field> fields = stored.containsKey(revision.segment())
                    ? table.fields()
                    : StoreTags.withoutBookkeeping(table.fields());
            String loadId = rules.replayId();
            if (loadId != null && (last || rules.appendsBlindly())) {
                fields = StoreTags.withLoad(fields, loadId);
            }
            if (target.isSegmented()) {
                fields = StoreTags.withNewVersion(fields);
                versions.put(
                        revision.segment(),
                        StoredFile.version(fields, revision.rowCount()).orElseThrow());
                fields = last ? seal(fields, versions) : fields;
            }
            tables.add(table.withFields(last ? retag.apply(fields) : fields));
        }
        return tables;
    }

    private List<Field> seal(List<Field> fields, SortedMap<String, String> versions) {
        StoredFile previous = segments.sealed().orElse(null);
        boolean sound = segments.state().consistent() || rules.coverage() == Coverage.FULL;
        return StoreTags.withSeal(
                previous == null ? fields : StoreTags.withWatermarkOf(fields, previous.fields()),
                new StoreTags.Seal(
                        previous == null ? 1 : Segments.generation(previous) + 1,
                        sound ? Segments.digest(versions) : BROKEN_DIGEST));
    }

    private void write(String segment, Table table, FileReplacement replacement, Workers workers) throws IOException {
        StoredFile old = stored.get(segment);
        String name = target.file(segment).getFileName().toString();
        Archive archive = old != null ? old.file().archive() : Archive.ofFileName(name);
        String entryName = old != null ? old.file().entryName() : name.replaceFirst("(?i)(\\.qvd)?\\.zip$", ".qvd");
        Runnable writing =
                () -> QvdWriter.write(table, archive, entryName, replacement.channel(), options.scratch(), workers);
        if (workers.forCells(table.cellCount()).threads() > 1) {
            replacement.syncDuring(writing);
        } else {
            writing.run();
        }
        replacement.sync();
    }

    private void refuseIfReplaced(String segment) {
        StoredFile old = stored.get(segment);
        if (!Objects.equals(old == null ? null : old.identity(), StoredFile.Identity.of(target.file(segment)))) {
            throw new TargetBusyException("another program wrote " + target.file(segment)
                    + " during the merge. Try again when it has finished.");
        }
    }

    private void rename(String segment, FileReplacement replacement) throws IOException {
        Path file = target.file(segment);
        Path backup = options.backupsToKeep() > 0 && stored.containsKey(segment) ? Backups.make(file) : null;
        try {
            replacement.commit();
        } catch (IOException e) {
            if (backup != null) {
                Files.deleteIfExists(backup);
            }
            throw e;
        }
        if (backup != null) {
            try {
                Backups.prune(file, options.backupsToKeep());
            } catch (IOException e) {
                LOG.log(System.Logger.Level.WARNING, "The merge succeeded, but an old backup could not be deleted", e);
            }
        }
    }
}
