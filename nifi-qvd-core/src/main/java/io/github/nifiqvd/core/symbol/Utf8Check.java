package io.github.nifiqvd.core.symbol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Finds texts that decoding would silently change. */
public final class Utf8Check {
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final CharBuffer ignored = CharBuffer.allocate(128);

    public boolean accepts(Symbol symbol) {
        return accepts(symbol.bytes(), symbol.textStart(), symbol.textLength());
    }

    public boolean accepts(byte[] bytes, int start, int length) {
        ByteBuffer text = ByteBuffer.wrap(bytes, start, length);
        CoderResult result;
        decoder.reset();
        do {
            result = decoder.decode(text, ignored.clear(), true);
        } while (result.isOverflow());
        return !result.isError();
    }
}
