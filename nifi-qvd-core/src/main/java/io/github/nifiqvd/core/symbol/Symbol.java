package io.github.nifiqvd.core.symbol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nifiqvd.core.storage.LittleEndian;
import io.github.nifiqvd.core.storage.Spool;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * A view of one value as a QVD stores it: a number, a text, or a dual of both. Whoever hands it out points it at the
 * next value later, so it must not be kept.
 */
public sealed class Symbol permits SymbolBuffer, SymbolCursor {
    static final int INT = 1;
    static final int DOUBLE = 2;
    static final int TEXT = 4;

    /** Always has {@code ByteWindow.SLACK} bytes after the symbol. */
    byte[] bytes = new byte[0];

    int kind;
    int start;
    int end;

    /** Set by whoever had to look through the text anyway. */
    boolean knownAscii;

    Symbol() {}

    /** The bytes from a symbol's first to its text, or to its end if it has none. */
    static int headLength(int kind) {
        return 1 + Integer.BYTES * (kind & (INT | DOUBLE));
    }

    public final boolean hasNumber() {
        return kind != TEXT;
    }

    /** Whether the number is stored in 32 bits. A double may be whole too. */
    public final boolean isInt() {
        return (kind & INT) != 0;
    }

    public final double number() {
        return isInt()
                ? LittleEndian.getInt(bytes, start + 1)
                : Double.longBitsToDouble(LittleEndian.getLong(bytes, start + 1));
    }

    public final boolean hasText() {
        return (kind & TEXT) != 0;
    }

    /** Empty for a bare number. */
    public final String text() {
        return new String(bytes, textStart(), textLength(), knownAscii ? ISO_8859_1 : UTF_8);
    }

    /** Holds the text as UTF-8. */
    public final byte[] bytes() {
        return bytes;
    }

    public final int textStart() {
        return start + headLength(kind);
    }

    public final int textLength() {
        return hasText() ? end - 1 - textStart() : 0;
    }

    public final boolean isAscii() {
        return knownAscii || TextScan.endOfAscii(bytes, textStart(), end) >= end - 1;
    }

    /** Equal for equal numbers however they are stored, and for nothing else. */
    public static long keyOf(double number) {
        return Double.doubleToLongBits(number + 0.0);
    }

    /** What Qlik tells symbols apart by: the number, else the text. Different texts very rarely share a key. */
    public final long key() {
        return hasNumber() ? keyOf(number()) : textHash();
    }

    /** The same in every JVM and release. */
    public final long textHash() {
        long hash = 0x2545F4914F6CDD1DL;
        int at = textStart();
        for (; at + Long.BYTES < end; at += Long.BYTES) {
            hash = mix(hash ^ LittleEndian.getLong(bytes, at));
        }
        return mix(hash ^ lastBytes(at));
    }

    public final boolean hasSameText(Symbol other) {
        return hasText()
                && other.hasText()
                && Arrays.equals(bytes, textStart(), end, other.bytes, other.textStart(), other.end);
    }

    public final boolean isIdenticalTo(Symbol other) {
        return Arrays.equals(bytes, start, end, other.bytes, other.start, other.end);
    }

    /** The size as stored. */
    public final int length() {
        return end - start;
    }

    public final void appendTo(Spool spool) {
        spool.append(bytes, start, end - start);
    }

    /** The text, or else the number's shortest digits. */
    @Override
    public final String toString() {
        if (hasText()) {
            return text();
        }
        return Double.isFinite(number())
                ? BigDecimal.valueOf(number()).stripTrailingZeros().toPlainString()
                : Double.toString(number());
    }

    /** The up to seven bytes of text from here on. */
    private long lastBytes(int at) {
        return at < end ? LittleEndian.getLong(bytes, at) & ((1L << (Byte.SIZE * (end - 1 - at))) - 1) : 0;
    }

    private static long mix(long value) {
        long factor = 0x9E3779B97F4A7C15L;
        return Math.multiplyHigh(value, factor) ^ value * factor;
    }
}
