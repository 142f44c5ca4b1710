package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Pairs;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import java.util.function.IntPredicate;

/** Fills the cells that a change leaves as they were: masked LOBs, fields it lacks, and what Append must not change. */
final class Inheritance {
    private static final int UNKNOWN = 0;
    private static final int BIAS = 2;

    private final Sheet arriving;
    private final int field;
    private final Scratch scratch;
    private final IntArray storedBySlot;
    private final Spool copies;
    private int copyCount;

    /** A slot is a key, or else a row of the change set. */
    Inheritance(Sheet arriving, int field, int slots, Scratch scratch) {
        this.arriving = arriving;
        this.field = field;
        this.scratch = scratch;
        storedBySlot = new IntArray(scratch, slots);
        copies = new Spool(scratch);
    }

    /** Notes what the stored rows that match have in the field. */
    void collect(Table stored, int position, Pairs slotsByRow) {
        if (slotsByRow.count() == 0 || position < 0) {
            return;
        }
        RowSeeker rows = new RowSeeker(stored);
        Symbols symbols = stored.columns().get(position).symbols();
        Symbols.Reader reader = symbols.reader();
        IntArray copyOfSymbol = new IntArray(scratch, symbols.count());
        int ownCount = arriving.symbols(field).count();
        slotsByRow.forEach((row, slot) -> {
            if (storedBySlot.get(slot) != UNKNOWN) {
                return;
            }
            int number = rows.cell(row, position);
            if (number != RowCursor.NULL && copyOfSymbol.get(number) == 0) {
                reader.get(number).appendTo(copies);
                copyOfSymbol.set(number, ++copyCount);
            }
            storedBySlot.set(
                    slot, BIAS + (number == RowCursor.NULL ? number : ownCount + copyOfSymbol.get(number) - 1));
        });
        copyOfSymbol.discard();
    }

    /** Whether a stored row had this slot. If so, the change set's row now has its cell. */
    boolean takeStored(int row, int slot) {
        boolean known = slot >= 0 && storedBySlot.get(slot) != UNKNOWN;
        if (known) {
            arriving.cells(field).set(row, storedBySlot.get(slot) - BIAS);
        }
        return known;
    }

    /**
     * Goes back through the row's earlier changes, and then to the stored row. A replay finds that under a newer key
     * than the first time, so newer keys are tried first, except those that belonged to another row.
     */
    void takePrevious(int row, IntPredicate inherits, NetChanges net, KeyIndex keys, ChangeSet changes) {
        IntArray cells = arriving.cells(field);
        for (int earlier = row; earlier != NetChanges.NONE; earlier = net.predecessor(earlier)) {
            if (changes.operation(earlier) != Operation.BEFORE && !inherits.test(earlier)) {
                cells.set(row, cells.get(earlier));
                return;
            }
        }
        int displaced = KeyIndex.NONE;
        for (int earlier = row; earlier != NetChanges.NONE; earlier = net.predecessor(earlier)) {
            int before = net.predecessor(earlier);
            if (before != NetChanges.NONE && keys.keyOf(before) == keys.keyOf(earlier)) {
                continue;
            }
            if (net.isDisplacing(earlier)) {
                displaced = displaced == KeyIndex.NONE ? keys.keyOf(earlier) : displaced;
            } else if (takeStored(row, keys.keyOf(earlier))) {
                return;
            }
        }
        takeStored(row, displaced);
    }

    void finish() {
        Symbols copied = Symbols.of(arriving.column(field).field().name(), copies, copyCount, scratch);
        arriving.setSymbols(field, arriving.symbols(field).followedBy(copied));
        storedBySlot.discard();
    }
}
