package io.github.nifiqvd.core.symbol;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.Bytes;

/** Steps through stored symbols, and refuses bytes that are none. It is itself the symbol that it came to last. */
final class SymbolCursor extends Symbol {
    private static final int LONGEST_HEAD = 1 + Double.BYTES;
    private static final int KINDS = 1 << INT | 1 << DOUBLE | 1 << TEXT | 1 << (INT | TEXT) | 1 << (DOUBLE | TEXT);

    private final String fieldName;
    private final long size;
    private final ByteWindow window;

    /** The position of the array's first byte. */
    private long origin;

    private int limit;
    private int nextNumber;

    SymbolCursor(String fieldName, Bytes source) {
        this.fieldName = fieldName;
        size = source.size();
        window = new ByteWindow(source);
        bytes = window.array();
    }

    int nextNumber() {
        return nextNumber;
    }

    long nextPosition() {
        return origin + end;
    }

    void moveTo(int number, long position) {
        nextNumber = number;
        if (position < origin || position > origin + limit) {
            origin = position;
            limit = 0;
        }
        end = (int) (position - origin);
    }

    Symbol next() {
        while (!step()) {
            showMore();
        }
        return this;
    }

    /** False if the bytes that are shown hold no whole symbol. */
    private boolean step() {
        int first = end;
        int type = bytes[first];
        int stop = first + headLength(type);
        boolean ascii = true;
        if (type >= TEXT) {
            stop = TextScan.endOfAscii(bytes, stop, limit);
            if (stop < limit && bytes[stop] != 0) {
                ascii = false;
                stop = TextScan.findNul(bytes, stop, limit);
            }
            stop++;
        }
        if (stop > limit || !isKind(type)) {
            return false;
        }
        kind = type;
        start = first;
        end = stop;
        knownAscii = ascii;
        nextNumber++;
        return true;
    }

    private static boolean isKind(int type) {
        return type >>> 3 == 0 && (KINDS >>> type & 1) != 0;
    }

    private void showMore() {
        long position = nextPosition();
        int shown = limit - end;
        if (shown > 0 && !isKind(bytes[end])) {
            throw damaged("has the unknown type " + (bytes[end] & 0xFF));
        }
        if (position + shown >= size) {
            throw damaged(shown == 0 ? "is missing" : "is cut off");
        }
        int longest = LONGEST_HEAD + Limits.TEXT_BYTES + 1;
        if (shown >= longest) {
            throw QvdException.of(
                    "Field '%s' has a text that is longer than the limit of %,d bytes. Store the QVD without it.",
                    fieldName, Limits.TEXT_BYTES);
        }
        end = window.show(position, Math.clamp(4L * shown, LONGEST_HEAD, longest));
        origin = position - end;
        bytes = window.array();
        limit = window.limit();
    }

    private QvdException damaged(String fault) {
        return QvdException.damaged("value %,d of field '%s' %s", nextNumber + 1, fieldName, fault);
    }
}
