package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.ColumnBuilder;
import java.util.function.LongToIntFunction;

/**
 * Appends a field's rows, and finds the ids of whole numbers that repeat and lie close together, as keys, cents and
 * days do. They are kept in an array by value, and looked up for many rows at once so that the waits for memory overlap.
 * Until then a row holds a ticket, which is below {@link FieldWriter#NULL} and can be appended like an id.
 */
final class DenseIds {
    /** Tickets are given for numbers up to this far from the first that repeats. */
    private static final int REACH = 1 << 22;
    /** Each repeat earns this many places, so a unique or a small field gets none. */
    private static final int PLACES_PER_REPEAT = 1 << 10;

    private static final int REPEATS_BEFORE_START = 1 << 9;
    private static final int NO_UNIT = Integer.MIN_VALUE;
    private static final int FIRST_TICKET = -2;
    private static final int UNKNOWN = -2;
    private static final int BATCH = 256;

    private final ColumnBuilder column;
    private final Scratch scratch;
    private LongToIntFunction interner = number -> FieldWriter.NULL;
    private int unit = NO_UNIT;
    private long origin;
    private int highestId = -1;
    private long repeats;
    /** Ids less {@link #UNKNOWN}, of the places from {@link #base} on. */
    private int[] ids = {};

    private int base = REACH;
    private int[] waiting = {};
    private int[] found = {};
    private int waitingCount;

    DenseIds(ColumnBuilder column, Scratch scratch) {
        this.column = column;
        this.scratch = scratch;
    }

    /** The unit says what is counted, and only one gets tickets. */
    boolean takes(long number, int numberUnit) {
        return numberUnit == unit && number >= origin && number < origin + 2 * REACH;
    }

    int ticket(long number) {
        return FIRST_TICKET - (int) (number - origin);
    }

    /** Watches ids go by, and tells once that it is time to {@link #start}. */
    boolean isDueAfter(int id) {
        boolean repeat = id <= highestId;
        highestId = Math.max(highestId, id);
        return repeat && ++repeats == REPEATS_BEFORE_START;
    }

    void start(long number, int numberUnit, LongToIntFunction unitInterner) {
        if (scratch.reserve(2L * Integer.BYTES * BATCH)) {
            origin = number - REACH;
            unit = numberUnit;
            interner = unitInterner;
            waiting = new int[BATCH];
            found = new int[BATCH];
        }
    }

    void append(int idOrTicket) {
        if (waiting.length == 0) {
            column.append(idOrTicket);
            return;
        }
        waiting[waitingCount++] = idOrTicket;
        if (waitingCount == BATCH) {
            flush();
        }
    }

    int rowCount() {
        return column.rowCount() + waitingCount;
    }

    boolean hasWaitingRows() {
        return waitingCount > 0;
    }

    /** Must come before any other value is interned, since of equal numbers the first gives the text. */
    void flush() {
        int count = waitingCount;
        waitingCount = 0;
        for (int i = 0; i < count; i++) {
            int at = FIRST_TICKET - waiting[i] - base;
            found[i] = at >= 0 && at < ids.length ? ids[at] + UNKNOWN : Math.max(waiting[i], UNKNOWN);
        }
        for (int i = 0; i < count; i++) {
            if (found[i] == UNKNOWN) {
                found[i] = intern(FIRST_TICKET - waiting[i]);
            }
        }
        column.appendAll(found, count);
    }

    void finish() {
        flush();
        scratch.release((long) Integer.BYTES * ids.length);
        ids = new int[0];
    }

    private int intern(int place) {
        boolean held = (place >= base && place < base + ids.length) || growTo(place);
        if (held && ids[place - base] != 0) {
            return ids[place - base] + UNKNOWN;
        }
        int id = interner.applyAsInt(origin + place);
        isDueAfter(id);
        if (held) {
            ids[place - base] = id - UNKNOWN;
        }
        return id;
    }

    private boolean growTo(int place) {
        int span = Math.max(place + 1, base + ids.length) - Math.min(place, base);
        int more = Math.max(span - ids.length, ids.length / 2);
        more = Math.min(more, place < base ? base : 2 * REACH - base - ids.length);
        if (span > repeats * PLACES_PER_REPEAT || !scratch.reserve((long) Integer.BYTES * more)) {
            return false;
        }
        int below = place < base ? more : 0;
        int[] grown = new int[ids.length + more];
        System.arraycopy(ids, 0, grown, below, ids.length);
        ids = grown;
        base -= below;
        return true;
    }
}
