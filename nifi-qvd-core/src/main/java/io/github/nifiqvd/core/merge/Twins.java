package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.ContentTags;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.value.StoredKind;
import java.util.stream.IntStream;

/** Numbers arriving symbols after a stored field's, except those that the field already has. */
final class Twins {
    private final int storedCount;
    private final IntArray numbers;
    private final Symbols merged;

    private Twins(int storedCount, IntArray numbers, Symbols merged) {
        this.storedCount = storedCount;
        this.numbers = numbers;
        this.merged = merged;
    }

    private Twins(Symbols stored, Symbols arriving, StoredKind kind, boolean key, Scratch scratch) {
        storedCount = stored.count();
        numbers = new IntArray(scratch, arriving.count());
        Marks clashes = new Marks(scratch, arriving.count());
        find(stored, new SymbolMatcher(arriving, kind, key, scratch), clashes, scratch);
        merged = clashes.count() == 0
                ? stored.followedBy(arriving)
                : withTexts(stored, arriving, clashes, kind, scratch);
    }

    /** For distinct symbols that arrive in a field that has none. */
    static Twins allNew(Symbols arriving, Scratch scratch) {
        IntArray numbers = new IntArray(scratch, arriving.count());
        IntStream.range(0, arriving.count()).forEach(i -> numbers.set(i, i));
        return new Twins(0, numbers, arriving);
    }

    static Twins of(Symbols stored, Symbols arriving, StoredKind kind, boolean key, Scratch scratch) {
        if (!Copies.areLikely(stored.count(), arriving.count())) {
            return new Twins(stored, arriving, kind, key, scratch);
        }
        IntArray numbers = new IntArray(scratch, arriving.count());
        Copies copies = new Copies(stored, arriving, numbers, scratch);
        Twins rest = new Twins(stored, copies.rest(kind.field().name()), kind, key, scratch);
        for (int number = 0, next = 0; number < arriving.count(); number++) {
            if (!copies.has(number)) {
                numbers.set(number, rest.number(next++));
            }
        }
        rest.numbers.discard();
        return new Twins(stored.count(), numbers, rest.merged);
    }

    /** The stored symbols, and then the new ones among others that no row uses. */
    Symbols merged() {
        return merged;
    }

    int number(int arrivingNumber) {
        return arrivingNumber == RowCursor.NULL ? arrivingNumber : numbers.get(arrivingNumber);
    }

    /** Turns a block of arriving numbers into merged ones. */
    void renumber(int[] block, int count) {
        for (int i = 0; i < count; i++) {
            block[i] = number(block[i]);
        }
    }

    /** What the symbols that the field did not have say about its tags. */
    ContentTags newContents() {
        ContentTags tags = new ContentTags();
        Symbols.Reader reader = merged.reader();
        for (int i = 0; i < numbers.length(); i++) {
            if (numbers.get(i) >= storedCount) {
                tags.see(reader.get(numbers.get(i)));
            }
        }
        return tags;
    }

    private void find(Symbols stored, SymbolMatcher matcher, Marks clashes, Scratch scratch) {
        Marks matched = new Marks(scratch, numbers.length());
        matcher.match(stored, (number, representative, match) -> {
            if (match == SymbolMatcher.Match.CLASH) {
                clashes.add(representative);
            } else if (match == SymbolMatcher.Match.FIRM || !matched.has(representative)) {
                numbers.set(representative, number);
                matched.add(representative);
            }
        });
        for (int i = 0; i < numbers.length(); i++) {
            int representative = matcher.representative(i);
            if (representative != i) {
                numbers.set(i, numbers.get(representative));
                clashes.set(i, clashes.has(representative));
            } else if (matched.has(i)) {
                clashes.set(i, false);
            } else {
                numbers.set(i, storedCount + i);
                clashes.set(i, clashes.has(i) || matcher.clashes(i));
            }
        }
        matcher.discard();
    }

    /** Qlik keeps one symbol for a number, so a different value with a number that is taken becomes text. */
    private Symbols withTexts(Symbols stored, Symbols arriving, Marks clashes, StoredKind kind, Scratch scratch) {
        Spool spool = new Spool(scratch);
        SymbolBuffer text = new SymbolBuffer();
        arriving.forEach((symbol, number) -> {
            if (clashes.has(number)) {
                text.textOf(symbol).appendTo(spool);
            }
        });
        Symbols texts = Symbols.of(kind.field().name(), spool, clashes.count(), scratch);
        Twins again = new Twins(stored, texts, kind, false, scratch);
        for (int i = 0, next = 0; i < numbers.length(); i++) {
            if (clashes.has(i)) {
                int number = again.number(next++);
                numbers.set(i, number < storedCount ? number : number + arriving.count());
            }
        }
        return stored.followedBy(arriving).followedBy(texts);
    }
}
