package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Pairs;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which stored rows go and which arriving rows come. Stored cells never become objects: the change set's
 * symbols are indexed, and each stored field is walked as bytes.
 */
public final class Merge {
    private static final int SMALL_TABLE = 100;
    private static final int PERCENT = 100;

    private final List<Part> history;
    private final MergeRules rules;
    private final Job job;
    private final TargetFields target;
    private final Arrivals arrivals;
    private final Marks staying;
    /** The arriving rows that take a stored row's place. */
    private final Marks replacing;

    private final Router router;
    private final long storedRows;
    private final List<Revision> revisions = new ArrayList<>();
    private Set<Long> missingLiveKeys = Set.of();
    private long inferredDeletes;
    private boolean droppedArrivals;
    private MergeCounts counts = MergeCounts.NONE;

    /** The tables must stay open until the revisions have been written. */
    public Merge(List<Part> history, Table changes, MergeRules rules, @Nullable Segmentation segmentation, Job job) {
        this.history = history;
        this.rules = rules;
        this.job = job;
        storedRows = Part.rowCount(history);
        ChangeSet changeSet = new ChangeSet(changes, rules, job.scratch());
        List<Table> tables = history.stream().map(Part::table).toList();
        target = new TargetFields(
                tables, changeSet.sheet(), changeSet.dataColumns(), rules.schemaChange(), job.scratch());
        arrivals = new Arrivals(changeSet, target, rules, storedRows > 0, job);
        staying = arrivals.staying();
        replacing = new Marks(job.scratch(), changes.rows().count());
        router = new Router(history, changes.rows().count(), job.scratch());

        List<Pairs> hits = arrivals.findIn(history);
        arrivals.inherit(history, hits);
        if (segmentation == null) {
            router.routeAllToOne();
        } else {
            router.route(segmentation, arrivals.sheet(), staying, target, job.scratch());
        }
        staying.forEach(row -> staying.set(
                row,
                router.part(row) >= history.size()
                        || !history.get(router.part(row)).hasLoad()));
        revise(judge(hits), changes.info());
        guardMassDelete();
    }

    /** One for each stored part, in order, and then one for each new part. */
    public List<Revision> revisions() {
        return revisions;
    }

    public MergeCounts counts() {
        return counts;
    }

    public List<String> addedFields() {
        return target.added();
    }

    /** A sample of the live keys that no row has, as hashes that are the same in every run. */
    public Set<Long> missingLiveKeys() {
        return missingLiveKeys;
    }

    /** A part's rows that go, and of those the ones that an arriving row may equal. */
    private record Verdict(Marks removed, Pairs successors) {}

    private List<Verdict> judge(List<Pairs> hits) {
        LiveKeys liveKeys = rules.liveKeys();
        LiveKeyCheck check = liveKeys == null ? null : new LiveKeyCheck(liveKeys, arrivals.keyFields(), target, job);
        if (check != null) {
            int before = staying.count();
            check.deadRows(
                            arrivals.sheet().table(),
                            IntStream.range(0, target.count()).toArray())
                    .forEach(row -> staying.set(row, false));
            droppedArrivals = staying.count() < before;
        }
        List<Verdict> verdicts = new ArrayList<>();
        for (int part = 0; part < history.size(); part++) {
            Table table = history.get(part).table();
            Marks absent = check == null
                    ? new Marks(job.scratch(), table.rows().count())
                    : check.deadRows(table, target.positionsIn(table));
            if (rules.removesAbsentRows() || arrivals.isTruncated()) {
                IntStream.range(0, table.rows().count()).forEach(absent::add);
            }
            verdicts.add(judge(part, hits.get(part), absent));
        }
        missingLiveKeys = check == null ? Set.of() : check.missingKeys();
        return verdicts;
    }

    /** What the change set says of a row outranks what its absence from something suggests. */
    private Verdict judge(int part, Pairs hits, Marks absent) {
        Verdict verdict = new Verdict(
                new Marks(job.scratch(), history.get(part).table().rows().count()), new Pairs(job.scratch()));
        Marks succeeded = new Marks(
                job.scratch(), hits.count() == 0 ? 0 : arrivals.sheet().count());
        boolean fills = target.hasUnfilled();
        hits.forEach((row, slot) -> {
            int winner = arrivals.winner(slot);
            boolean known = rules.strategy() == Strategy.APPEND && !arrivals.isErased(slot);
            if (winner == Arrivals.NONE) {
                verdict.removed().set(row, arrivals.isErased(slot));
            } else if (known
                    && !((fills || arrivals.completes(winner)) && staying.has(winner) && !replacing.has(winner))) {
                staying.set(winner, replacing.has(winner));
            } else if (!staying.has(winner)) {
                absent.add(row);
            } else {
                verdict.removed().add(row);
                replacing.add(winner);
                if (known) {
                    router.reroute(winner, part);
                }
                if (router.part(winner) == part && !succeeded.has(winner)) {
                    succeeded.add(winner);
                    verdict.successors().add(row, winner);
                }
            }
        });
        int told = verdict.removed().count();
        absent.forEach(verdict.removed()::add);
        inferredDeletes += arrivals.isTruncated() ? 0 : verdict.removed().count() - told;
        succeeded.discard();
        absent.discard();
        return verdict;
    }

    private void revise(List<Verdict> verdicts, TableInfo newInfo) {
        Deliveries deliveries = new Deliveries(arrivals.sheet(), staying, router, job);
        boolean backlog = rules.strategy() == Strategy.APPEND && rules.coverage() == Coverage.PARTIAL && storedRows > 0;
        Revision.Context context =
                new Revision.Context(target, rules, arrivals::isKey, arrivals.hasInherited(), backlog, job);
        TableInfo info =
                history.isEmpty() ? newInfo : history.getFirst().table().info();
        Table nothing = new Sheet(0, new Column[0], new IntArray[0]).table().withInfo(info);
        for (int i = 0; i < router.segments().size(); i++) {
            int part = i;
            boolean exists = part < history.size();
            Table stored = exists ? history.get(part).table() : nothing;
            Sheet sheet = deliveries.sheet(part);
            Marks removed = exists ? verdicts.get(part).removed() : new Marks(job.scratch(), 0);
            Revision revision = new Revision(router.segments().get(part), stored, removed, sheet, context);
            Pairs places = new Pairs(job.scratch());
            if (replacesBlindly() && sheet.count() == stored.rows().count()) {
                IntStream.range(0, sheet.count()).forEach(row -> places.add(row, row));
            } else if (exists) {
                verdicts.get(part).successors().forEach((row, winner) -> places.add(row, deliveries.place(winner)));
            }
            revision.keepIdentical(places);
            if (exists || sheet.count() > 0 || router.segments().get(part).isEmpty()) {
                revisions.add(revision);
            }
            long updated = IntStream.range(0, sheet.count())
                    .filter(place -> !revision.isRedundant(place) && replacing.has(deliveries.row(part, place)))
                    .count();
            counts = counts.plus(
                    replacesBlindly() && revision.changes()
                            ? new MergeCounts(sheet.count(), 0, stored.rows().count(), sheet.count())
                            : new MergeCounts(
                                    revision.addedCount() - updated,
                                    updated,
                                    revision.removedCount() - updated,
                                    revision.rowCount()));
        }
    }

    private boolean replacesBlindly() {
        return rules.strategy() == Strategy.REPLACE && rules.keyFields().isEmpty();
    }

    private void guardMassDelete() {
        long deletes = replacesBlindly() ? Math.max(0, storedRows - counts.total()) : inferredDeletes;
        boolean empties = counts.total() == 0 && (deletes > 0 || droppedArrivals);
        boolean tooMany = storedRows > SMALL_TABLE && deletes * PERCENT > storedRows * rules.maxDeletedPercent();
        if (rules.maxDeletedPercent() < PERCENT && (empties || tooMany)) {
            boolean live = rules.liveKeys() != null;
            throw QvdException.of(
                    "%s would remove %s. Check %s, or %s if the rows are really gone.",
                    live ? "the live keys" : "this full load",
                    empties
                            ? "every row"
                            : String.format(
                                    Locale.ROOT,
                                    "%,d of %,d rows, more than Max Deleted Percent (%d)",
                                    deletes,
                                    storedRows,
                                    rules.maxDeletedPercent()),
                    live ? "Live Keys Query or Live Keys QVD" : "the source",
                    empties ? "set Max Deleted Percent to 100" : "raise the limit");
        }
    }
}
