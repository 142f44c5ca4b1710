package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import java.io.Reader;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Stored symbols. The first walk over them checks them, and notes where they start so that readers can jump. */
final class SymbolTable implements Symbols {
    /** A larger table notes only every eighth position. Its symbols are mostly read in order. */
    private static final int MOST_WITH_EVERY_POSITION = 1 << 18;

    private static final int LENGTH_MASK = 0xFF;

    private final String fieldName;
    private final Bytes bytes;
    private final int count;
    private final Scratch scratch;
    private final int strideBits;

    /** For each stride, its position and, in the last byte, the length of its symbols if they all have the same. */
    private volatile @Nullable IntArray positions;

    private volatile boolean bareInts;

    SymbolTable(String fieldName, Bytes bytes, int count, Scratch scratch) {
        this.fieldName = fieldName;
        this.bytes = bytes;
        this.count = count;
        this.scratch = scratch;
        this.strideBits = count <= MOST_WITH_EVERY_POSITION ? 0 : 3;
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
        IntArray known = positions;
        return new JumpingReader(known != null || bareInts ? known : firstWalk((symbol, number) -> {}));
    }

    /** They are then checked, and their positions need no noting. */
    void noteBareInts() {
        bareInts = true;
    }

    private IntArray firstWalk(Visitor visitor) {
        IntArray noted = new IntArray(scratch, 2 * ((count >>> strideBits) + 1));
        SymbolCursor cursor = new SymbolCursor(fieldName, bytes);
        Utf8Check utf8 = new Utf8Check();
        int strideMask = (1 << strideBits) - 1;
        long position = 0;
        int sharedLength = 0;
        for (int number = 0; number < count; number++) {
            Symbol symbol = cursor.next();
            boolean shares = (number & strideMask) == 0 || symbol.length() == sharedLength;
            sharedLength = shares && symbol.length() <= LENGTH_MASK ? symbol.length() : 0;
            if ((number & strideMask) == strideMask || number == count - 1) {
                noted.setLong(number >>> strideBits, position << Byte.SIZE | sharedLength);
                position = cursor.nextPosition();
            }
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
        private final @Nullable IntArray starts;

        private final SymbolCursor ahead = new SymbolCursor(fieldName, bytes);
        private final SymbolCursor behind = new SymbolCursor(fieldName, bytes);

        JumpingReader(@Nullable IntArray starts) {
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

        private SymbolCursor seek(int number) {
            SymbolCursor cursor = Objects.checkIndex(number, count) >= ahead.nextNumber() ? ahead : behind;
            int noted = number >>> strideBits << strideBits;
            long note = starts == null
                    ? (long) BareInts.LENGTH * noted << Byte.SIZE | BareInts.LENGTH
                    : starts.getLong(number >>> strideBits);
            long sharedLength = note & LENGTH_MASK;
            if (sharedLength > 0) {
                cursor.moveTo(number, (note >>> Byte.SIZE) + (number - noted) * sharedLength);
            } else if (cursor.nextNumber() < noted || cursor.nextNumber() > number) {
                cursor.moveTo(noted, note >>> Byte.SIZE);
            }
            while (cursor.nextNumber() < number) {
                cursor.next();
            }
            return cursor;
        }
    }
}
