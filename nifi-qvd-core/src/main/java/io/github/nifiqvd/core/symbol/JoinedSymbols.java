package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.Bytes;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.util.function.Predicate;

/** Two symbol tables seen as one, without copying either. */
record JoinedSymbols(Symbols first, Symbols second) implements Symbols, Bytes {
    @Override
    public int count() {
        return Math.addExact(first.count(), second.count());
    }

    @Override
    public Bytes bytes() {
        return this;
    }

    @Override
    public long size() {
        return first.bytes().size() + second.bytes().size();
    }

    @Override
    public void read(long position, ByteBuffer into) {
        long seam = first.bytes().size();
        int limit = into.limit();
        if (position < seam) {
            first.bytes().read(position, into.limit((int) Math.min(limit, into.position() + seam - position)));
        }
        if (into.limit(limit).hasRemaining()) {
            second.bytes().read(Math.max(0, position - seam), into);
        }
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
