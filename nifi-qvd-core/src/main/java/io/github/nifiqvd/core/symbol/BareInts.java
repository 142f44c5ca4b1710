package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.LittleEndian;

/** Most keys are ints without a text. Their symbols have one length, and so can be walked several times faster. */
public final class BareInts {
    static final int LENGTH = Symbol.headLength(Symbol.INT);

    private BareInts() {}

    @FunctionalInterface
    public interface Visitor {
        void visit(int value, int number);
    }

    /** Stops at the first symbol of another kind, and returns whether there was none. */
    public static boolean forEach(Symbols symbols, Visitor visitor) {
        if (symbols.bytes().size() != (long) LENGTH * symbols.count()) {
            return false;
        }
        ByteWindow window = new ByteWindow(symbols.bytes());
        for (int number = 0, count = symbols.count(); number < count; ) {
            int at = window.show((long) LENGTH * number, LENGTH);
            byte[] bytes = window.array();
            for (int last = window.limit() - LENGTH; at <= last; at += LENGTH) {
                if (bytes[at] != Symbol.INT) {
                    return false;
                }
                visitor.visit(LittleEndian.getInt(bytes, at + 1), number++);
            }
        }
        if (symbols instanceof SymbolTable table) {
            table.noteBareInts();
        }
        return true;
    }
}
