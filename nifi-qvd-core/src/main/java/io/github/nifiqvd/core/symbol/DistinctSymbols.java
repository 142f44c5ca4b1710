package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import org.jspecify.annotations.Nullable;

/**
 * Symbols, and the ones of them that stand for all: no two of those share a number or, having none, a text. The others
 * stay in place unused, since writing drops them anyway.
 *
 * @param shifts how far each id is from the symbol that stands for it; null if each stands for itself
 * @param madeText whether a value became text because a different one already had its double
 */
public record DistinctSymbols(Symbols symbols, @Nullable IntArray shifts, boolean madeText) {
    public int number(int id) {
        return shifts == null || id < 0 ? id : id + shifts.get(id);
    }

    static DistinctSymbols of(String fieldName, Symbols all, Scratch scratch) {
        Duplicates duplicates = new Duplicates(all, scratch);
        if (!duplicates.any()) {
            return new DistinctSymbols(all, null, false);
        }
        IntArray shifts = new IntArray(scratch, all.count());
        Spool texts = new Spool(scratch);
        SymbolBuffer text = new SymbolBuffer();
        int[] count = {all.count()};
        duplicates.forEach((id, symbol, firstId, first) -> {
            if (SameValue.test(first, symbol)) {
                shifts.set(id, firstId - id);
            } else if (symbol.hasNumber() && first.hasNumber()) {
                text.textOf(symbol).appendTo(texts);
                shifts.set(id, count[0]++ - id);
            }
        });
        if (count[0] == all.count()) {
            return new DistinctSymbols(all, shifts, false);
        }
        Symbols withTexts = all.followedBy(Symbols.of(fieldName, texts, count[0] - all.count(), scratch));
        mergeNewTexts(withTexts, shifts, scratch);
        return new DistinctSymbols(withTexts, shifts, true);
    }

    /** They may repeat each other, or texts that were there before. */
    private static void mergeNewTexts(Symbols withTexts, IntArray shifts, Scratch scratch) {
        IntArray textShifts = new IntArray(scratch, withTexts.count());
        new Duplicates(withTexts, scratch).forEach((number, symbol, firstNumber, first) -> {
            if (number >= shifts.length() && SameValue.test(first, symbol)) {
                textShifts.set(number, firstNumber - number);
            }
        });
        for (int id = 0; id < shifts.length(); id++) {
            shifts.set(id, shifts.get(id) + textShifts.get(id + shifts.get(id)));
        }
        textShifts.discard();
    }
}
