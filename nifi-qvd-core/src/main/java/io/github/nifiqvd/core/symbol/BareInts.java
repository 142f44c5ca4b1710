package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.LittleEndian;

/** Most keys are ints without a text. Their symbols have one length, and so can be walked several times faster. */
public final class BareInts {
    static final int LENGTH = Symbol.headLength(Symbol.INT);
    private static final int BLOCK = 512;

    private BareInts() {}

    @FunctionalInterface
    public interface Visitor {
        void visit(int value, int number);
    }

    @FunctionalInterface
    public interface BlockVisitor {
        void visit(int[] values, int count, int firstNumber);
    }

    /** Returns whether all symbols are bare ints. If not, any number of the first ones may have been visited. */
    public static boolean forEach(Symbols symbols, Visitor visitor) {
        return forEachBlock(symbols, (values, count, firstNumber) -> {
            for (int i = 0; i < count; i++) {
                visitor.visit(values[i], firstNumber + i);
            }
        });
    }

    /** The same for a visitor that does so little that a call for each value would be most of its time. */
    public static boolean forEachBlock(Symbols symbols, BlockVisitor visitor) {
        if (symbols.bytes().size() != (long) LENGTH * symbols.count()) {
            return false;
        }
        ByteWindow window = new ByteWindow(symbols.bytes());
        int[] values = new int[Math.min(BLOCK, symbols.count())];
        for (int first = 0, count; first < symbols.count(); first += count) {
            count = Math.min(BLOCK, symbols.count() - first);
            int at = window.show((long) LENGTH * first, LENGTH * count);
            if (!decode(window.array(), at, values, count)) {
                return false;
            }
            visitor.visit(values, count, first);
        }
        if (symbols instanceof SymbolTable table) {
            table.noteBareInts();
        }
        return true;
    }

    private static boolean decode(byte[] bytes, int start, int[] into, int count) {
        long otherKinds = 0;
        for (int i = 0; i < count; i++) {
            long word = LittleEndian.getLong(bytes, start + LENGTH * i);
            otherKinds |= word ^ Symbol.INT;
            into[i] = (int) (word >>> Byte.SIZE);
        }
        return (byte) otherKinds == 0;
    }
}
