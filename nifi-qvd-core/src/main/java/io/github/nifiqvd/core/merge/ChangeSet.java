package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.FieldList;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A change set as it arrived: which of its fields are data, and what each row asks for. */
final class ChangeSet {
    private static final Set<String> NOT_FLAGGED = Set.of("", "0", "false", "f", "n", "no");
    /** Rows hold their operation as its place in this list, where 0 is the default. */
    private static final List<Operation> OPERATIONS = List.of(Operation.values());

    private final Sheet sheet;
    private final MergeRules rules;
    private final Scratch scratch;
    private final List<String> names;
    private final boolean log;
    private final IntArray operations;

    ChangeSet(Table table, MergeRules rules, Scratch scratch) {
        this.sheet = Sheet.of(table, scratch);
        this.rules = rules;
        this.scratch = scratch;
        names = sheet.names();
        ChangeFormat format = rules.changeFormat();
        log = rules.strategy() == Strategy.CHANGE_LOG
                && !names.isEmpty()
                && (rules.coverage() != Coverage.FULL || find(format.operationField()) >= 0);
        operations = IntArray.bulk(scratch, sheet.count());
        if (log) {
            readOperations(format);
        }
        if (rules.deleteFlagField() != null && !names.isEmpty()) {
            override(require("Delete Flag Field", rules.deleteFlagField()), ChangeSet::isFlagged, Operation.DELETE);
        }
    }

    Sheet sheet() {
        return sheet;
    }

    boolean isLog() {
        return log;
    }

    Operation operation(int row) {
        return OPERATIONS.get(operations.get(row));
    }

    /** The positions of the fields that describe rows rather than changes. */
    int[] dataColumns() {
        boolean hasBookkeeping = rules.strategy() == Strategy.CHANGE_LOG;
        return IntStream.range(0, names.size())
                .filter(i -> !hasBookkeeping || !rules.changeFormat().isBookkeeping(names.get(i)))
                .toArray();
    }

    /** The position of the field that orders a key's changes, or -1. */
    int orderColumn() {
        String sequence = rules.changeFormat().sequenceField();
        if (log && sequence != null) {
            return require("sequence field", sequence);
        }
        return find(rules.orderField());
    }

    /** The position of the mask of changed columns, or -1. */
    int maskColumn() {
        return log && rules.changeFormat() instanceof ChangeFormat.Replicate ? find(ChangeFormat.Replicate.MASK) : -1;
    }

    int require(String role, String name) {
        int position = find(name);
        if (position < 0) {
            throw QvdException.of(
                    "the change set lacks the %s '%s'. Its fields are %s. Correct the name, or select that column.",
                    role, name, names);
        }
        return position;
    }

    private int find(@Nullable String name) {
        return name == null ? -1 : FieldList.position(name, names);
    }

    private void readOperations(ChangeFormat format) {
        int deleted = format instanceof ChangeFormat.Debezium ? find(ChangeFormat.Debezium.DELETED) : -1;
        int truncates = format instanceof ChangeFormat.Replicate ? find(ChangeFormat.Replicate.LONG_OPERATION) : -1;
        IntPredicate truncate = truncates < 0
                ? _ -> false
                : sheet.rowsWhere(truncates, symbol -> Operation.of(symbol) == Operation.TRUNCATE, scratch);
        if (deleted < 0 || find(format.operationField()) >= 0) {
            readOperations(require("operation field", format.operationField()), truncate);
        }
        if (deleted >= 0) {
            override(deleted, ChangeSet::isFlagged, Operation.DELETE);
        }
    }

    private void readOperations(int column, IntPredicate truncate) {
        Symbols.Reader symbols = sheet.symbols(column).reader();
        Int2ObjectOpenHashMap<Operation> known = new Int2ObjectOpenHashMap<>();
        for (int row = 0; row < sheet.count(); row++) {
            int number = sheet.cells(column).get(row);
            Operation operation = truncate.test(row) ? Operation.TRUNCATE : known.get(number);
            if (operation == null) {
                operation = number == RowCursor.NULL ? null : Operation.of(symbols.get(number));
                if (operation == null) {
                    throw QvdException.of(
                            "row %,d of the change set has %s in '%s', which is no operation. Expected are I, U and D;"
                                    + " check Change Format.",
                            row + 1,
                            number == RowCursor.NULL ? "NULL" : "'" + symbols.get(number) + "'",
                            names.get(column));
                }
                known.put(number, operation);
            }
            operations.set(row, OPERATIONS.indexOf(operation));
        }
    }

    /** Only a row that would be stored is affected. */
    private void override(int column, Predicate<Symbol> test, Operation operation) {
        IntPredicate affected = sheet.rowsWhere(column, test, scratch);
        for (int row = 0; row < sheet.count(); row++) {
            if (affected.test(row) && (operation(row) == Operation.INSERT || operation(row) == Operation.UPDATE)) {
                operations.set(row, OPERATIONS.indexOf(operation));
            }
        }
    }

    private static boolean isFlagged(Symbol flag) {
        if (flag.hasNumber()) {
            return flag.number() != 0;
        }
        String text = flag.text().strip().toLowerCase(Locale.ROOT);
        return !NOT_FLAGGED.contains(text) && !text.matches("0+(?:[.,]0*)?");
    }
}
