package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Scratch;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** A field's values, numbered from 0 and kept as a QVD stores them. Any number of threads may read them. */
public interface Symbols {
    int count();

    Bytes bytes();

    /** For one thread. Reading in ascending order is fastest. */
    Reader reader();

    void forEach(Visitor visitor);

    /** Stops at the first symbol that fails, and so may leave damage unnoticed. */
    boolean allMatch(Predicate<Symbol> test);

    /** Tests each symbol once, and then answers by number. NULL, which is negative, never passes. */
    default IntPredicate where(Predicate<Symbol> test, Scratch scratch) {
        Marks passed = new Marks(scratch, count());
        forEach((symbol, number) -> passed.set(number, test.test(symbol)));
        return number -> number >= 0 && passed.has(number);
    }

    /** These symbols, and then the others. */
    default Symbols followedBy(Symbols others) {
        return new JoinedSymbols(this, others);
    }

    /** The name is for the message if the bytes prove damaged, which shows when they are first read. */
    static Symbols of(String fieldName, Bytes bytes, int count, Scratch scratch) {
        return new SymbolTable(fieldName, bytes, count, scratch);
    }

    interface Reader {
        /** Valid until this reader is next used. */
        Symbol get(int number);

        /** Where in the bytes this symbol starts. One past the last symbol is their end. */
        long position(int number);

        /** A hint that some dozens of symbols come next, so that the waits for memory can overlap. NULLs may be among them. */
        default void expect(int[] numbers, int from, int to) {}
    }

    @FunctionalInterface
    interface Visitor {
        void visit(Symbol symbol, int number);
    }
}
