package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Dictionary;
import io.github.nifiqvd.core.symbol.DistinctSymbols;
import io.github.nifiqvd.core.symbol.Symbol;

/** Collects one column: each value is interned for an id, and each row appends an id. */
public final class ColumnBuilder {
    private final Dictionary dictionary;
    private final IdLog ids;
    private final ContentTags tags = new ContentTags();

    public ColumnBuilder(Scratch scratch) {
        dictionary = new Dictionary(scratch);
        ids = new IdLog(scratch);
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
        int known = dictionary.count();
        int id = dictionary.intern(symbol);
        if (id == known) {
            tags.see(symbol);
        }
        return id;
    }

    /** Adds a row, with an id or {@link RowCursor#NULL}. */
    public void append(int id) {
        ids.append(id);
    }

    public void appendAll(int[] rowIds, int count) {
        ids.appendAll(rowIds, count);
    }

    public int rowCount() {
        return ids.count();
    }

    /** Adds the content tags to the field's own, and drops any that the values contradict. */
    Column finish(Field field) {
        DistinctSymbols distinct = dictionary.finish(field.name());
        ids.renumber(distinct);
        if (distinct.madeText()) {
            tags.seeText();
        }
        return new Column(field.withTags(tags.addTo(field.tags())), distinct.symbols());
    }

    int idCount() {
        return dictionary.count();
    }

    IdLog ids() {
        return ids;
    }
}
