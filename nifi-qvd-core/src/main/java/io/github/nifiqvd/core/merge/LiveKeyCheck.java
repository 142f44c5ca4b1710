package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.Conformer;
import io.github.nifiqvd.core.value.Digits;
import io.github.nifiqvd.core.value.StoredKind;
import it.unimi.dsi.fastutil.HashCommon;
import java.math.BigDecimal;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells which rows the source no longer has, and which of its keys no row has. For one thread. */
final class LiveKeyCheck {
    private static final int MISSING_SAMPLE = 8;

    private final int[] keyFields;
    private final Sheet live;
    private final KeyIndex index;
    private final Marks found;
    private final Job job;
    private final int scopeField;
    private final @Nullable Symbol scopeStart;

    LiveKeyCheck(LiveKeys liveKeys, int[] keyFields, TargetFields target, Job job) {
        this.keyFields = keyFields.clone();
        this.job = job;
        live = Sheet.of(
                liveKeys.select(
                        IntStream.of(keyFields).mapToObj(target.names()::get).toList()),
                job.scratch());
        int[] columns = IntStream.range(0, keyFields.length).toArray();
        for (int column : columns) {
            live.conform(column, target.kind(keyFields[column]), true, job.scratch());
        }
        index = new KeyIndex(live, columns, keyFields, target, false, job);
        found = new Marks(job.scratch(), index.bound());
        LiveKeys.Scope scope = liveKeys.scope();
        scopeField = scope == null ? -1 : target.require("Live Keys Scope Field", scope.field());
        scopeStart = scope == null ? null : start(scope, target.kind(scopeField));
    }

    /** A row with a NULL in its key cannot be looked up in the source, so it stays. */
    Marks deadRows(Table table, int[] positions) {
        int rowCount = table.rows().count();
        Marks alive = new Marks(job.scratch(), rowCount);
        index.scan(table, positions, job, (row, key) -> {
            alive.add(row);
            found.add(key);
        });
        Marks dead = new Marks(job.scratch(), rowCount);
        if (alive.count() < rowCount) {
            RowSeeker rows = new RowSeeker(table);
            IntPredicate inScope = inScope(table, positions, rows);
            IntStream.range(0, rowCount)
                    .filter(row -> !alive.has(row) && inScope.test(row))
                    .filter(row ->
                            IntStream.of(keyFields).allMatch(key -> rows.cell(row, positions[key]) != RowCursor.NULL))
                    .forEach(dead::add);
        }
        alive.discard();
        return dead;
    }

    /** The lowest few hashes, so that the next run samples the same keys if they are still missing. */
    Set<Long> missingKeys() {
        TreeSet<Long> lowest = new TreeSet<>();
        Symbols.Reader[] readers = IntStream.range(0, keyFields.length)
                .mapToObj(column -> live.symbols(column).reader())
                .toArray(Symbols.Reader[]::new);
        for (int row = 0; row < live.count(); row++) {
            if (index.keyOf(row) != KeyIndex.NONE && !found.has(index.keyOf(row))) {
                long hash = 0;
                for (int column = 0; column < readers.length; column++) {
                    hash = HashCommon.murmurHash3(hash
                            + 1
                            + readers[column].get(live.cells(column).get(row)).key());
                }
                if (lowest.add(hash) && lowest.size() > MISSING_SAMPLE) {
                    lowest.pollLast();
                }
            }
        }
        return Set.copyOf(lowest);
    }

    private IntPredicate inScope(Table table, int[] positions, RowSeeker rows) {
        Symbol start = scopeStart;
        if (start == null || positions[scopeField] < 0) {
            return _ -> start == null;
        }
        ValueOrder.Scale scale = ValueOrder.scale(start);
        IntPredicate judged = table.columns()
                .get(positions[scopeField])
                .symbols()
                .where(
                        value -> ValueOrder.scale(value) == scale && ValueOrder.compare(value, start) >= 0,
                        job.scratch());
        return row -> judged.test(rows.cell(row, positions[scopeField]));
    }

    /** A start of the wrong kind, such as a year for a date field, would put the whole archive in scope. */
    private static Symbol start(LiveKeys.Scope scope, StoredKind kind) {
        Symbol start = new SymbolBuffer()
                .copyOf(new Conformer(kind, NumberFormat.UNKNOWN, false)
                        .conform(new SymbolBuffer().text(scope.start().strip())));
        BigDecimal digits = Digits.parse(scope.start().strip());
        boolean numberForDate = kind.isTemporal() && digits != null && digits.doubleValue() == ValueOrder.size(start);
        if (numberForDate || (kind.hasNumbers() && !kind.hasTexts() && !start.hasNumber())) {
            throw QvdException.of(
                    "the Live Keys Scope Start '%s' cannot be compared with field '%s'. Give %s.",
                    scope.start(), scope.field(), kind.isTemporal() ? "an ISO date, such as 2025-01-31" : "a number");
        }
        return start;
    }
}
