package io.github.nifiqvd.core.symbol;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.LittleEndian;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Builds one symbol at a time. Each method replaces the one before, unless that was kept, and returns this. */
public final class SymbolBuffer extends Symbol {
    /** Puts ASCII without NUL at a place, and returns where it ends. */
    @FunctionalInterface
    public interface AsciiWriter {
        int write(byte[] into, int at);
    }

    /** Builds the next symbol behind this one, as in a symbol table. Returns how many of the bytes are kept so far. */
    public int keep() {
        start = end;
        return end;
    }

    /** Becomes one of the kept symbols. Call {@link #keepOnly} before building another. */
    public SymbolBuffer recall(int from, int to) {
        start = from;
        end = to;
        kind = bytes[from];
        knownAscii = false;
        return this;
    }

    /** Builds the next symbol behind so many of the kept bytes. */
    public void keepOnly(int length) {
        start = length;
    }

    public SymbolBuffer integer(int number) {
        begin(INT, 0);
        LittleEndian.putInt(bytes, start + 1, number);
        return this;
    }

    /** A bare double, even if it is whole. */
    public SymbolBuffer number(double number) {
        begin(DOUBLE, 0);
        LittleEndian.putLong(bytes, start + 1, Double.doubleToRawLongBits(number));
        return this;
    }

    /** As Qlik stores a number: in 32 bits if it fits. */
    public SymbolBuffer narrowest(double number) {
        return number == (int) number ? integer((int) number) : number(number);
    }

    public SymbolBuffer narrowest(double number, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return narrowest(number, utf8, 0, utf8.length);
    }

    public SymbolBuffer narrowest(double number, byte[] utf8, int from, int length) {
        return number == (int) number ? dual((int) number, utf8, from, length) : dual(number, utf8, from, length);
    }

    /** Lets a text of up to so many bytes be written in place. */
    public SymbolBuffer narrowest(double number, int room, AsciiWriter text) {
        narrowest(number);
        kind |= TEXT;
        resize(headLength(kind) + room + 1);
        bytes[start] = (byte) kind;
        end = text.write(bytes, textStart()) + 1;
        bytes[end - 1] = 0;
        knownAscii = true;
        return this;
    }

    public SymbolBuffer text(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return text(utf8, 0, utf8.length);
    }

    public SymbolBuffer text(byte[] utf8, int from, int length) {
        begin(TEXT, length);
        return putText(utf8, from, length);
    }

    public SymbolBuffer dual(int number, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return dual(number, utf8, 0, utf8.length);
    }

    private SymbolBuffer dual(int number, byte[] utf8, int from, int length) {
        begin(INT | TEXT, length);
        LittleEndian.putInt(bytes, start + 1, number);
        return putText(utf8, from, length);
    }

    public SymbolBuffer dual(double number, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return dual(number, utf8, 0, utf8.length);
    }

    private SymbolBuffer dual(double number, byte[] utf8, int from, int length) {
        begin(DOUBLE | TEXT, length);
        LittleEndian.putLong(bytes, start + 1, Double.doubleToRawLongBits(number));
        return putText(utf8, from, length);
    }

    /** Another symbol's text alone, or a bare number's digits. */
    public SymbolBuffer textOf(Symbol other) {
        return other.hasText() ? text(other.bytes, other.textStart(), other.textLength()) : text(other.toString());
    }

    public SymbolBuffer copyOf(Symbol other) {
        begin(other.kind, other.textLength());
        System.arraycopy(other.bytes, other.start, bytes, start, length());
        return this;
    }

    /** Takes the symbol that is stored at this place. */
    public SymbolBuffer load(Bytes source, long position, int length) {
        resize(length);
        source.read(position, ByteBuffer.wrap(bytes, start, length));
        kind = bytes[start];
        return this;
    }

    private void begin(int newKind, int textLength) {
        if (textLength > Limits.TEXT_BYTES) {
            throw QvdException.of(
                    "A text of %,d bytes is longer than the limit of %,d. Shorten it or leave the field out.",
                    textLength, Limits.TEXT_BYTES);
        }
        kind = newKind;
        resize(headLength(kind) + (hasText() ? textLength + 1 : 0));
        bytes[start] = (byte) kind;
    }

    private void resize(int length) {
        end = start + length;
        knownAscii = false;
        if (bytes.length < end + ByteWindow.SLACK) {
            bytes = Arrays.copyOf(bytes, end + end / 4 + 2 * ByteWindow.SLACK);
        }
    }

    private SymbolBuffer putText(byte[] utf8, int from, int length) {
        System.arraycopy(utf8, from, bytes, textStart(), length);
        bytes[end - 1] = 0;
        knownAscii = isAscii();
        if (!knownAscii && TextScan.findNul(bytes, textStart(), end) < end - 1) {
            throw new QvdException("The text holds a NUL character, which a QVD cannot store. Remove or replace it.");
        }
        return this;
    }
}
