package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Pairs;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.ContentTags;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.table.Rows;
import io.github.nifiqvd.core.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One part of the target, as the merge leaves it. */
public final class Revision {
    private final String segment;
    private final Table stored;
    private final Marks removed;
    private final Sheet arriving;
    private final Marks redundant;
    private final Context context;
    private final int[] positions;
    private Twins @Nullable [] twins;

    /**
     * What all parts of a merge share.
     *
     * @param mayRepeat whether the arriving symbols hold copies of stored ones, which may equal others
     * @param backlog whether stored rows are left without the values of new fields
     */
    record Context(
            TargetFields target, MergeRules rules, IntPredicate isKey, boolean mayRepeat, boolean backlog, Job job) {}

    Revision(String segment, Table stored, Marks removed, Sheet arriving, Context context) {
        this.segment = segment;
        this.stored = stored;
        this.removed = removed;
        this.arriving = arriving;
        this.context = context;
        redundant = new Marks(context.job().scratch(), arriving.count());
        positions = context.target().positionsIn(stored);
    }

    public String segment() {
        return segment;
    }

    /** Whether its rows or its fields change. */
    public boolean changes() {
        return removed.count() > 0
                || addedCount() > 0
                || IntStream.range(0, positions.length).anyMatch(field -> positions[field] < 0 || becomesFilled(field));
    }

    public boolean losesRows() {
        return removed.count() > 0;
    }

    public int addedCount() {
        return arriving.count() - redundant.count();
    }

    public int rowCount() {
        return stored.rows().count() - removed.count() + addedCount();
    }

    /** Reads from the stored table, which must stay open while it is used. */
    public Table table() {
        boolean whole = context.rules().strategy() == Strategy.REPLACE && changes();
        Table base = whole ? emptyLike(stored) : stored;
        Twins[] numbers = whole ? twins(base) : twins();
        List<Column> columns = IntStream.range(0, positions.length)
                .mapToObj(field -> new Column(describe(field, base, numbers[field]), numbers[field].merged()))
                .toList();
        Marks none = new Marks(context.job().scratch(), arriving.count());
        Rows rows = new MergedRows(
                base.rows(), positions, whole ? none : removed, arriving, whole ? none : redundant, numbers);
        return new Table(stored.info(), columns, rows);
    }

    int removedCount() {
        return removed.count();
    }

    boolean isRedundant(int place) {
        return redundant.has(place);
    }

    /** Leaves each stored row in place that equals the arriving row that was to replace it. */
    void keepIdentical(Pairs placeByRow) {
        if (placeByRow.count() == 0) {
            return;
        }
        new RowComparison(stored, positions, arriving, twins()).forEachEqual(placeByRow, (row, place) -> {
            removed.set(row, false);
            redundant.add(place);
        });
    }

    private Twins[] twins() {
        if (twins == null) {
            twins = twins(stored);
        }
        return twins;
    }

    private Twins[] twins(Table base) {
        Twins[] found = new Twins[positions.length];
        Scratch scratch = context.job().scratch();
        Symbols[] symbols = IntStream.range(0, found.length)
                .mapToObj(field -> symbols(base, field))
                .toArray(Symbols[]::new);
        context.job()
                .workers()
                .forCells(base.cellCount() + (long) arriving.count() * found.length)
                .forEach(found.length, field -> symbols[field].bytes().size(), field -> {
                    found[field] = symbols[field].count() == 0 && !context.mayRepeat()
                            ? Twins.allNew(arriving.symbols(field), scratch)
                            : Twins.of(
                                    symbols[field],
                                    arriving.symbols(field),
                                    context.target().kind(field),
                                    context.isKey().test(field),
                                    scratch);
                });
        return found;
    }

    private Symbols symbols(Table base, int field) {
        return positions[field] < 0
                ? Sheet.emptyColumn(
                                context.target().fields().get(field),
                                context.job().scratch())
                        .symbols()
                : base.columns().get(positions[field]).symbols();
    }

    private Table emptyLike(Table table) {
        Column[] columns = table.fields().stream()
                .map(field -> Sheet.emptyColumn(field, context.job().scratch()))
                .toArray(Column[]::new);
        return new Sheet(0, columns, new IntArray[columns.length]).table();
    }

    /** A field that had no values learns its format and tags from those that arrive. */
    private Field describe(int field, Table base, Twins numbers) {
        Field own = ownField(field);
        ContentTags contents = numbers.newContents();
        List<String> tags = new ArrayList<>(own.tags());
        if (becomesFilled(field)) {
            tags.remove(TargetFields.UNFILLED);
        } else if (context.backlog() && context.target().isNew(field)) {
            tags.add(TargetFields.UNFILLED);
        }
        if (leavesRowsWithout(field) && !tags.contains(context.target().lateTag(field))) {
            tags.add(context.target().lateTag(field));
        }
        if (symbols(base, field).count() > 0) {
            return own.withTags(contents.keepTrue(tags));
        }
        if (isUnformatted(field)) {
            Field offered = arriving.column(field).field();
            offered.tags().stream().filter(tag -> tag.startsWith("$")).forEach(tags::add);
            return own.withFormat(offered.format()).withTags(contents.addTo(tags));
        }
        return own.withTags(contents.addTo(tags));
    }

    /** Only whole rows are compared on a new field, so with keys it does not matter. */
    private boolean leavesRowsWithout(int field) {
        return positions[field] < 0
                && context.rules().strategy() == Strategy.APPEND
                && context.rules().keyFields().isEmpty()
                && removed.count() < stored.rows().count();
    }

    /** Another segment may have given the field a format that this one lacks. */
    private boolean isUnformatted(int field) {
        return symbols(stored, field).count() == 0
                && ownField(field).format().equals(NumberFormat.UNKNOWN)
                && context.target().kind(field).field().format().type().equals(NumberFormat.UNKNOWN.type());
    }

    private Field ownField(int field) {
        return positions[field] < 0
                ? context.target().fields().get(field)
                : stored.columns().get(positions[field]).field();
    }

    private boolean becomesFilled(int field) {
        return context.rules().coverage() == Coverage.FULL
                && !context.target().isMissing(field)
                && ownField(field).tags().contains(TargetFields.UNFILLED);
    }
}
