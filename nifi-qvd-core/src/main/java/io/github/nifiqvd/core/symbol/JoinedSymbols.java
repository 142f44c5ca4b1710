package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.JoinedBytes;
import java.io.Reader;
import java.util.List;
import java.util.function.Predicate;

/** Two symbol tables seen as one, without copying either. */
record JoinedSymbols(Symbols first, Symbols second) implements Symbols {
    @Override
    public int count() {
        return Math.addExact(first.count(), second.count());
    }

    @Override
    public Bytes bytes() {
        return new JoinedBytes(List.of(first.bytes(), second.bytes()));
    }

    @Override
    public void forEach(Visitor visitor) {
        int seam = first.count();
        first.forEach(visitor);
        second.forEach((symbol, number) -> visitor.visit(symbol, seam + number));
    }

    @Override
    public boolean allMatch(Predicate<Symbol> test) {
        return first.allMatch(test) && second.allMatch(test);
    }

    @Override
    public Reader reader() {
        Reader before = first.reader();
        Reader after = second.reader();
        int seam = first.count();
        long seamPosition = first.bytes().size();
        return new Reader() {
            @Override
            public Symbol get(int number) {
                return number < seam ? before.get(number) : after.get(number - seam);
            }

            @Override
            public long position(int number) {
                return number < seam ? before.position(number) : seamPosition + after.position(number - seam);
            }
        };
    }
}
