package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Dictionary;
import io.github.nifiqvd.core.symbol.DistinctSymbols;
import io.github.nifiqvd.core.symbol.Symbol;
import org.jspecify.annotations.Nullable;

/** Collects one column: each value is interned for an id, and each row appends an id, or else one of {@link Counts}. */
public final class ColumnBuilder {
    private static final int UNSEEN = -2;
    private static final int PLACES_PER_ROW = 16;
    private static final int MOST_PLACES = 1 << 26;

    /** Beyond this, counts that climb are better served by the dictionary, which forgets those that it has passed. */
    private static final int MOST_PLACES_IN_CACHE = 1 << 20;

    private final Scratch scratch;
    private final Dictionary dictionary;
    private final ContentTags tags = new ContentTags();
    private RowLog rows;
    private @Nullable Counts counts;

    /** If the finished rows still hold counts: the id of NULL, and then that of each count from the least on. */
    private @Nullable IntArray idsByPlace;

    private @Nullable DistinctSymbols merged;

    public ColumnBuilder(Scratch scratch) {
        this.scratch = scratch;
        dictionary = new Dictionary(scratch);
        rows = new RowLog(scratch);
    }

    /**
     * The id of this number, or a negative one if it has to be interned. Only for a value that the double holds in
     * full: a decimal of more than 15 digits or a time finer than milliseconds must always be interned.
     */
    public int find(double number) {
        return dictionary.find(number);
    }

    /** An id that stays valid and may be appended any number of times, or never. */
    public int intern(Symbol symbol) {
        if (counts != null) {
            replaceCounts(counts, false);
        }
        int known = dictionary.count();
        int id = dictionary.intern(symbol);
        if (id == known) {
            tags.see(symbol);
        }
        return id;
    }

    public int intern(Counts kind, long count) {
        int known = find(kind.number(count));
        return known >= 0 ? known : intern(kind.symbol(count));
    }

    /** Lets the rows hold these counts until the first value is interned. Only before that, and only once. */
    public void startCounting(Counts kind) {
        counts = kind;
    }

    public boolean isCounting() {
        return counts != null;
    }

    public boolean hasValues() {
        return counts != null || dictionary.count() > 0;
    }

    /** Adds a row, with an id, a count or {@link RowCursor#NULL}. */
    public void append(long idOrCount) {
        rows.append(idOrCount);
    }

    public int rowCount() {
        return rows.count();
    }

    /** About how long finishing will take, beside other columns. */
    long weight() {
        rows.close();
        return counts == null ? dictionary.count() : Math.min(rowCount(), places());
    }

    /** Adds the content tags to the field's own, and drops any that the values contradict. */
    Column finish(Field field) {
        rows.close();
        if (counts != null && liesDense()) {
            idsByPlace = placeCounts(counts);
        } else if (counts != null) {
            replaceCounts(counts, true);
            rows.close();
        }
        DistinctSymbols distinct = dictionary.finish(field.name());
        merged = distinct.shifts() == null ? null : distinct;
        if (distinct.madeText()) {
            tags.seeText();
        }
        return new Column(field.withTags(tags.addTo(field.tags())), distinct.symbols());
    }

    /** The finished rows, as symbol numbers. */
    BlockCursor.Source open() {
        RowLog.FrameReader frames = rows.new FrameReader();
        return (firstRow, into, size) -> {
            frames.read(firstRow, idsByPlace == null ? 0 : rows.least(), into, size);
            if (idsByPlace != null) {
                idsByPlace.gather(into, 1, into, size);
            }
            for (int i = 0; merged != null && i < size; i++) {
                into[i] = merged.number(into[i]);
            }
        };
    }

    private long places() {
        return Math.max(0, rows.greatest() - rows.least() + 1);
    }

    private boolean liesDense() {
        int most = rows.setback() > 0 ? MOST_PLACES : MOST_PLACES_IN_CACHE;
        return places() > 0 && places() <= Math.min(most, (long) PLACES_PER_ROW * rowCount());
    }

    private IntArray placeCounts(Counts kind) {
        IntArray ids = new IntArray(scratch, (int) places() + 1).fill(UNSEEN);
        ids.set(0, RowCursor.NULL);
        RowLog.FrameReader frames = rows.new FrameReader();
        int[] places = new int[RowLog.FRAME];
        int[] known = new int[RowLog.FRAME];
        for (int first = 0; first < rowCount(); first += RowLog.FRAME) {
            int size = Math.min(RowLog.FRAME, rowCount() - first);
            frames.read(first, rows.least(), places, size);
            ids.gather(places, 1, known, size);
            for (int i = 0; i < size; i++) {
                if (known[i] == UNSEEN && ids.get(places[i] + 1) == UNSEEN) {
                    Symbol symbol = kind.symbol(rows.least() + places[i]);
                    tags.see(symbol);
                    ids.set(places[i] + 1, dictionary.addDistinct(symbol));
                }
            }
        }
        return ids;
    }

    private void replaceCounts(Counts kind, boolean last) {
        RowLog counted = rows.close();
        RowLog.FrameReader frames = counted.new FrameReader();
        counts = null;
        rows = new RowLog(scratch);
        for (int first = 0; first < counted.count(); first += RowLog.FRAME) {
            long[] frame = frames.read(first);
            if (last && frames.floor() != RowCursor.NULL) {
                dictionary.expectNoneBelow(kind.number(Math.max(counted.least(), frames.floor() - counted.setback())));
            }
            for (int i = 0, size = Math.min(RowLog.FRAME, counted.count() - first); i < size; i++) {
                rows.append(frame[i] == RowCursor.NULL ? RowCursor.NULL : intern(kind, frame[i]));
            }
        }
        counted.discard();
    }
}
