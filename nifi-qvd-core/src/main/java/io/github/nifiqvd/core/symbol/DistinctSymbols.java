package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import org.jspecify.annotations.Nullable;

/**
 * Symbols of which no two share a number or, having none, a text.
 *
 * @param numberOfId what became of each symbol that went in; null if all kept their numbers
 * @param madeText whether a value became text because a different one already had its double
 */
public record DistinctSymbols(Symbols symbols, @Nullable IntArray numberOfId, boolean madeText) {

    public int number(int id) {
        return numberOfId == null || id < 0 ? id : numberOfId.get(id);
    }

    static DistinctSymbols of(String fieldName, Symbols all, Scratch scratch) {
        Duplicates duplicates = new Duplicates(all, scratch);
        if (!duplicates.any()) {
            return new DistinctSymbols(all, null, false);
        }
        IntArray numberOfId = new IntArray(scratch, all.count());
        Spool kept = new Spool(scratch);
        int keptCount = 0;
        boolean madeText = false;
        SymbolBuffer text = new SymbolBuffer();
        Symbols.Reader current = all.reader();
        Symbols.Reader earlier = all.reader();
        for (int id = 0; id < all.count(); id++) {
            Symbol symbol = current.get(id);
            int first = duplicates.first(id);
            if (first != id) {
                Symbol twin = earlier.get(first);
                if (SameValue.test(twin, symbol)) {
                    numberOfId.set(id, numberOfId.get(first));
                    continue;
                }
                if (symbol.hasNumber() && twin.hasNumber()) {
                    symbol = text.textOf(symbol);
                    madeText = true;
                }
            }
            symbol.appendTo(kept);
            numberOfId.set(id, keptCount++);
        }
        duplicates.discard();
        Symbols distinct = Symbols.of(fieldName, kept, keptCount, scratch);
        if (!madeText) {
            return new DistinctSymbols(distinct, numberOfId, false);
        }
        // The new texts may repeat each other, or texts that were there before.
        DistinctSymbols again = of(fieldName, distinct, scratch);
        for (int id = 0; id < all.count(); id++) {
            numberOfId.set(id, again.number(numberOfId.get(id)));
        }
        return new DistinctSymbols(again.symbols, numberOfId, true);
    }
}
