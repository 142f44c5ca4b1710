package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Dictionary;
import io.github.nifiqvd.core.symbol.DistinctSymbols;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects one column: each value is interned for an id, and each row appends an id, or else one of {@link Counts}. */
public final class ColumnBuilder {
    /** Stands for the id of the value that was offered last. It is negative, as no lasting id of a value is. */
    public static final int OFFERED = -2;

    private final Scratch scratch;
    private final Dictionary dictionary;
    private final ContentTags tags = new ContentTags();
    private int sharers;
    private RowLog rows;
    private @Nullable WaitingRows waiting;
    private @Nullable Counts counts;

    private @Nullable Numbering numbering;

    private @Nullable DistinctSymbols merged;

    /** @param sharers how many columns are filled by turns, and so share the processor's cache */
    public ColumnBuilder(Scratch scratch, int sharers) {
        this.sharers = sharers;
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
            internCounts(counts);
        }
        flush();
        return lookUp(symbol);
    }

    private int lookUp(Symbol symbol) {
        int known = dictionary.count();
        int id = dictionary.intern(symbol);
        if (id == known) {
            tags.see(symbol);
        }
        return id;
    }

    /** An id, which may be {@link #OFFERED}, for the next row alone. It must be appended or kept before anything else. */
    public int offer(Symbol symbol) {
        if (!WaitingRows.suits(symbol, dictionary, sharers)) {
            return intern(symbol);
        }
        if (waiting == null) {
            if (!scratch.reserve(WaitingRows.MOST_BYTES)) {
                sharers = 0;
                return intern(symbol);
            }
            waiting = new WaitingRows(dictionary, this::lookUp, rows);
        }
        waiting.offer(symbol);
        return OFFERED;
    }

    /** Turns the result of an offer into an id that stays valid. */
    public long keep(long id) {
        return id == OFFERED ? Objects.requireNonNull(waiting).internOffer() : id;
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
        if (waiting == null) {
            rows.append(idOrCount);
        } else {
            waiting.append(idOrCount);
        }
    }

    public void append(long[] idsOrCounts, int count) {
        flush();
        rows.append(idsOrCounts, count);
    }

    /** Only once after a row was added. */
    public void removeLast() {
        if (waiting != null && waiting.count() > 0) {
            waiting.removeLast();
        } else {
            rows.removeLast();
        }
    }

    public int rowCount() {
        return rows.count() + (waiting == null ? 0 : waiting.count());
    }

    /** About how long finishing will take, beside other columns. */
    long weight() {
        return counts == null
                ? dictionary.count()
                : Math.min(2L * rowCount(), rows.close().span());
    }

    /** Adds the content tags to the field's own, and drops any that the values contradict. */
    Column finish(Field field) {
        flush();
        rows.close();
        Symbols symbols = counts != null ? finishCounts(field.name(), counts) : finishDictionary(field.name());
        return new Column(field.withTags(tags.addTo(field.tags())), symbols);
    }

    private Symbols finishCounts(String name, Counts kind) {
        numbering = Numbering.of(rows, scratch);
        return new CountedSymbols(name, kind, numbering.distinct(), tags, scratch);
    }

    private Symbols finishDictionary(String name) {
        DistinctSymbols distinct = dictionary.finish(name);
        merged = distinct.shifts() == null ? null : distinct;
        if (distinct.madeText()) {
            tags.seeText();
        }
        return distinct.symbols();
    }

    /** The finished rows, as symbol numbers. */
    BlockCursor.Source open() {
        if (numbering != null) {
            return numbering.ids().get();
        }
        BlockCursor.Source ids = rows.open(0);
        return (firstRow, into, size) -> {
            ids.read(firstRow, into, size);
            for (int i = 0; merged != null && i < size; i++) {
                into[i] = merged.number(into[i]);
            }
        };
    }

    /** Counts are numbered as the finished rows come to them. */
    Rows.Usage usage() {
        return counts == null
                ? Rows.Usage.UNKNOWN
                : rows.hasNull() ? Rows.Usage.IN_ORDER_WITH_NULL : Rows.Usage.IN_ORDER;
    }

    private void flush() {
        if (waiting != null) {
            waiting.flush();
        }
    }

    private void internCounts(Counts kind) {
        RowLog counted = rows.close();
        counts = null;
        rows = new RowLog(scratch);
        counted.forEach((count, _) -> rows.append(count == RowCursor.NULL ? count : intern(kind, count)));
        counted.discard();
    }
}
