package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Pairs;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A change set's rows in the target's fields, and which stored row each is about. */
final class Arrivals {
    static final int NONE = -1;

    private final ChangeSet changes;
    private final TargetFields target;
    private final MergeRules rules;
    private final Job job;
    private final int[] keyFields;
    private final Sheet sheet;
    private final Marks staying;
    private final Marks completing;
    /** Without keys, rows are known by all of the fields that are stored so far. */
    private final int[] identity;

    private final @Nullable KeyIndex index;
    private final @Nullable NetChanges net;
    private boolean inherited;

    Arrivals(ChangeSet changes, TargetFields target, MergeRules rules, boolean hasHistory, Job job) {
        this.changes = changes;
        this.target = target;
        this.rules = rules;
        this.job = job;
        keyFields =
                rules.keyFields().stream().mapToInt(this::keyField).distinct().toArray();
        int[] sources = target.sources();
        job.forEach(changes.sheet().table().cellCount(), sources.length, field -> {
            if (!target.isMissing(field) && !target.isNew(field)) {
                changes.sheet().conform(sources[field], target.kind(field), isKey(field), job.scratch());
            }
        });
        sheet = changes.sheet().select(sources, target.fields(), job.scratch());
        identity = keyFields.length > 0 ? keyFields : comparedFields(hasHistory);
        index = identity.length == 0
                ? null
                : new KeyIndex(sheet, identity, identity, target, keyFields.length == 0, job);
        if (index != null && keyFields.length > 0) {
            refuseNullKeys(index);
            net = new NetChanges(changes, index, rules.strategy() == Strategy.APPEND, job.scratch());
        } else {
            net = null;
        }
        completing = new Marks(job.scratch(), sheet.count());
        staying = new Marks(job.scratch(), sheet.count());
        for (int row = 0; row < sheet.count(); row++) {
            staying.set(row, net == null ? changes.operation(row) != Operation.DELETE : net.wins(row));
        }
    }

    Sheet sheet() {
        return sheet;
    }

    /** The rows that are to be stored. */
    Marks staying() {
        return staying;
    }

    int[] keyFields() {
        return keyFields.clone();
    }

    boolean isKey(int field) {
        return IntArrayList.wrap(keyFields).contains(field);
    }

    private boolean identifies(int field) {
        return IntArrayList.wrap(identity).contains(field);
    }

    boolean hasInherited() {
        return inherited;
    }

    boolean isTruncated() {
        return net != null && net.isTruncated();
    }

    /** The arriving row that is the last word on a slot, or NONE. */
    int winner(int slot) {
        return net == null ? slot : net.winner(slot);
    }

    boolean isErased(int slot) {
        return net != null && net.isErased(slot);
    }

    /** For each part, its rows that the change set is about, each with a slot: its key, or else an identical arriving row. */
    List<Pairs> findIn(List<Part> history) {
        if (index == null || sheet.count() == 0) {
            return history.stream().map(_ -> new Pairs(job.scratch())).toList();
        }
        if (net != null) {
            return index.scan(history, target, job);
        }
        int watermark = changes.orderColumn() < 0 ? NONE : target.fieldOf(changes.orderColumn());
        return new Overlap(sheet, staying, history, target, job).find(index, identity, watermark, completing);
    }

    /** Whether an arriving row brings the values of fields that were added after its stored twin. */
    boolean completes(int row) {
        return completing.has(row);
    }

    /** Gives the staying rows the stored cells that they leave as they were. Then the keys are no longer needed. */
    void inherit(List<Part> history, List<Pairs> hits) {
        boolean fills = rules.strategy() == Strategy.APPEND && target.hasUnfilled();
        ChangeMask mask = changes.maskColumn() < 0 ? null : new ChangeMask(changes);
        int[] sources = target.sources();
        for (int i = 0; index != null && i < target.count(); i++) {
            int field = i;
            IntPredicate inherits;
            if (target.isMissing(field)) {
                inherits = _ -> true;
            } else if (fills && !target.isUnfilled(field)) {
                inherits = row -> !isErased(slot(row));
            } else if (mask != null) {
                inherits = row ->
                        sheet.cells(field).get(row) == RowCursor.NULL && mask.leavesUnchanged(row, sources[field]);
            } else {
                continue;
            }
            if (!identifies(field)
                    && IntStream.range(0, sheet.count()).anyMatch(row -> staying.has(row) && inherits.test(row))) {
                inherit(field, inherits, history, hits, index);
            }
        }
        if (index != null) {
            index.discard();
        }
    }

    private void inherit(int field, IntPredicate inherits, List<Part> history, List<Pairs> hits, KeyIndex keys) {
        Inheritance inheritance =
                new Inheritance(sheet, field, net == null ? sheet.count() : keys.bound(), job.scratch());
        for (int part = 0; part < history.size(); part++) {
            Table table = history.get(part).table();
            inheritance.collect(table, target.positionsIn(table)[field], hits.get(part));
        }
        staying.forEach(row -> {
            if (net != null && inherits.test(row)) {
                inheritance.takePrevious(row, inherits, net, keys, changes);
            } else if (inherits.test(row)) {
                inheritance.takeStored(row, row);
            }
        });
        inheritance.finish();
        inherited = true;
    }

    private int slot(int row) {
        return net == null || index == null ? row : index.keyOf(row);
    }

    private int keyField(String name) {
        if (changes.sheet().columnCount() == 0) {
            return target.require("key field", name);
        }
        int field = target.fieldOf(changes.require("key field", name));
        if (field < 0 || (target.isNew(field) && !target.added().isEmpty())) {
            throw QvdException.of(
                    "the key field '%s' is not among the stored fields %s. Correct Key Fields.", name, target.names());
        }
        return field;
    }

    /** The field with the most values goes first, as it rules out the most rows. */
    private int[] comparedFields(boolean hasHistory) {
        if (rules.strategy() != Strategy.APPEND || rules.coverage() == Coverage.NO_WINDOW) {
            return new int[0];
        }
        String watermark = rules.orderField();
        if (watermark != null && sheet.count() > 0 && changes.orderColumn() < 0) {
            throw QvdException.of(
                    "without Key Fields, rows that are read twice are known by their watermark column, and the change set"
                            + " lacks '%s'. Select that column, or set Key Fields.",
                    watermark);
        }
        return IntStream.range(0, hasHistory ? target.count() : 0)
                .filter(field -> !target.isMissing(field) && !target.isUnfilled(field))
                .boxed()
                .sorted(Comparator.comparingInt(field -> -sheet.symbols(field).count()))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private void refuseNullKeys(KeyIndex keys) {
        for (int row = 0; row < sheet.count(); row++) {
            Operation operation = changes.operation(row);
            if (keys.keyOf(row) == KeyIndex.NONE && operation != Operation.TRUNCATE && operation != Operation.BEFORE) {
                int at = row;
                int field = IntStream.of(keyFields)
                        .filter(key -> sheet.cells(key).get(at) == RowCursor.NULL)
                        .findFirst()
                        .orElseThrow();
                throw QvdException.of(
                        "row %,d of the change set has NULL in the key field '%s'. Correct the row or filter it out, or"
                                + " choose other Key Fields.",
                        row + 1, target.names().get(field));
            }
        }
    }
}
