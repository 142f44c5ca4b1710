package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.LittleEndian;

/** Steps through stored symbols, and refuses bytes that are none. */
final class SymbolCursor {
    private static final int LONGEST_HEAD = 1 + Double.BYTES;

    private final String fieldName;
    private final long size;
    private final ByteWindow window;
    private final Symbol symbol = new Symbol();
    private long position;
    private int number;
    private int lastLength;

    SymbolCursor(String fieldName, Bytes bytes) {
        this.fieldName = fieldName;
        this.size = bytes.size();
        this.window = new ByteWindow(bytes);
    }

    /** Looks at eight bytes at a time. A result of {@code limit} or more means that there is none. */
    static int findNul(byte[] bytes, int from, int limit) {
        for (int at = from; at < limit; at += Long.BYTES) {
            long word = LittleEndian.getLong(bytes, at);
            long zeros = (word - 0x0101010101010101L) & ~word & 0x8080808080808080L;
            if (zeros != 0) {
                return at + (Long.numberOfTrailingZeros(zeros) >>> 3);
            }
        }
        return limit;
    }

    /** Of the symbol that comes next. */
    int number() {
        return number;
    }

    long position() {
        return position;
    }

    void moveTo(int newNumber, long newPosition) {
        number = newNumber;
        position = newPosition;
    }

    Symbol next() {
        int start = window.show(position, LONGEST_HEAD);
        byte[] bytes = window.array();
        int kind = bytes[start];
        if (kind < Symbol.INT || kind > (Symbol.DOUBLE | Symbol.TEXT) || kind == (Symbol.INT | Symbol.DOUBLE)) {
            throw damaged(position == size ? "is missing" : "has the unknown type " + (kind & 0xFF));
        }
        int end = start + Symbol.headLength(kind);
        if (kind >= Symbol.TEXT) {
            end = findNul(bytes, end, window.limit()) + 1;
        }
        if (end > window.limit()) {
            showMore(window.limit() - start);
            return next();
        }
        if (symbol.bytes != bytes) {
            symbol.bytes = bytes;
        }
        symbol.kind = kind;
        symbol.start = start;
        symbol.end = end;
        // Most symbols are as long as the last, so the processor can start on the next before this one's end is found.
        if (end - start != lastLength) {
            lastLength = end - start;
        }
        position += lastLength;
        number++;
        return symbol;
    }

    private void showMore(int shown) {
        if (position + shown >= size) {
            throw damaged(shown == 0 ? "is missing" : "is cut off");
        }
        int longest = LONGEST_HEAD + Limits.TEXT_BYTES + 1;
        if (shown >= longest) {
            throw QvdException.of(
                    "Field '%s' has a text that is longer than the limit of %,d bytes. Store the QVD without it.",
                    fieldName, Limits.TEXT_BYTES);
        }
        window.show(position, Math.min(4 * shown, longest));
    }

    private QvdException damaged(String fault) {
        return QvdException.damaged("value %,d of field '%s' %s", number + 1, fieldName, fault);
    }
}
