package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.SymbolBuffer;

/**
 * Values that are a whole number of one unit, such as cents or days. A column's rows can hold these in place of ids,
 * and are then made distinct all at once, which is several times faster than one by one. A count is above any id.
 */
public interface Counts {
    int SHAPES = 4;
    int NO_SHAPE = -1;

    /** Differs for any two counts that rows hold. */
    double number(long count);

    /** Valid until the next call. */
    Symbol symbol(long count);

    /** Counts of one shape have equally long symbols, whose numbers are all whole or all not. It is below SHAPES. */
    int shape(long count);

    /** The same counts, for any one thread, with their symbols in this buffer. */
    Counts buildingIn(SymbolBuffer buffer);
}
