package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.Scratch;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Stored symbols. The first walk over them checks them, and notes where they start so that readers can jump. */
final class SymbolTable implements Symbols {
    /** Fewer bytes of symbols stay in the processor's cache. */
    private static final int BEYOND_CACHE = 1 << 20;

    private final String fieldName;
    private final Bytes bytes;
    private final int count;
    private final Scratch scratch;
    private volatile @Nullable SymbolStarts positions;

    private volatile boolean bareInts;

    SymbolTable(String fieldName, Bytes bytes, int count, Scratch scratch) {
        this.fieldName = fieldName;
        this.bytes = bytes;
        this.count = count;
        this.scratch = scratch;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public Bytes bytes() {
        return bytes;
    }

    @Override
    public void forEach(Visitor visitor) {
        if (positions == null) {
            firstWalk(visitor);
            return;
        }
        SymbolCursor cursor = new SymbolCursor(fieldName, bytes);
        for (int number = 0; number < count; number++) {
            visitor.visit(cursor.next(), number);
        }
    }

    @Override
    public boolean allMatch(Predicate<Symbol> test) {
        SymbolCursor cursor = new SymbolCursor(fieldName, bytes);
        for (int number = 0; number < count; number++) {
            if (!test.test(cursor.next())) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Reader reader() {
        SymbolStarts known = positions;
        return new JumpingReader(known != null || bareInts ? known : firstWalk((_, _) -> {}));
    }

    /** They are then checked, and their positions need no noting. */
    void noteBareInts() {
        bareInts = true;
    }

    private SymbolStarts firstWalk(Visitor visitor) {
        SymbolStarts noted = new SymbolStarts(count, bytes.size(), scratch);
        SymbolCursor cursor = new SymbolCursor(fieldName, bytes);
        Utf8Check utf8 = new Utf8Check();
        for (int number = 0; number < count; number++) {
            Symbol symbol = cursor.next();
            noted.add(symbol.length());
            if (!symbol.isAscii() && !utf8.accepts(symbol)) {
                throw QvdException.damaged("value %,d of field '%s' is not UTF-8", number + 1, fieldName);
            }
            visitor.visit(symbol, number);
        }
        if (cursor.nextPosition() != bytes.size()) {
            throw QvdException.damaged("field '%s' has more than the %,d values in its header", fieldName, count);
        }
        positions = noted;
        return noted;
    }

    /** Rows mostly name the next new symbol, and now and then an earlier one. Each habit has its own cursor. */
    private final class JumpingReader implements Reader {
        /** Null for bare ints. */
        private final @Nullable SymbolStarts starts;

        private final SymbolCursor ahead = new SymbolCursor(fieldName, bytes);
        private final SymbolCursor behind = new SymbolCursor(fieldName, bytes);
        private long[] expected = {};

        JumpingReader(@Nullable SymbolStarts starts) {
            this.starts = starts;
        }

        @Override
        public Symbol get(int number) {
            return (number == ahead.nextNumber() ? ahead : seek(number)).next();
        }

        @Override
        public long position(int number) {
            return number == count ? bytes.size() : seek(number).nextPosition();
        }

        @Override
        public void expect(int[] numbers, int from, int to) {
            if (bytes.size() < BEYOND_CACHE) {
                return;
            }
            expected = LongArrays.grow(expected, to - from);
            int found = 0;
            for (int i = from, next = ahead.nextNumber(); i < to; i++) {
                // Keeps those that are not NULL and lie behind, with no branch to guess.
                expected[found] = numbers[i];
                found += (~numbers[i] & (numbers[i] - next)) >>> 31;
            }
            for (int i = 0; i < found; i++) {
                expected[i] = startOf((int) expected[i]);
            }
            bytes.prefetch(expected, found);
        }

        private SymbolCursor seek(int number) {
            SymbolCursor cursor = Objects.checkIndex(number, count) >= ahead.nextNumber() ? ahead : behind;
            int known = starts == null ? number : starts.nearestKnown(number);
            if (cursor.nextNumber() < known || cursor.nextNumber() > number) {
                cursor.moveTo(known, startOf(known));
            }
            while (cursor.nextNumber() < number) {
                cursor.next();
            }
            return cursor;
        }

        private long startOf(int number) {
            return starts == null ? (long) BareInts.LENGTH * number : starts.position(number);
        }
    }
}
