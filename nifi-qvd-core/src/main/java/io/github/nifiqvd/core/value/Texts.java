package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.symbol.TextScan;
import io.github.nifiqvd.core.symbol.Utf8Check;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Says why a text cannot be stored unchanged, or null if it can. For one thread. */
final class Texts {
    static final String TOO_LONG = "is longer than the " + Limits.TEXT_BYTES
            + " bytes that one text may have. Leave the field out, or shorten it.";

    private static final String HAS_NUL =
            "holds a NUL character, which ends a text in a QVD. Remove or replace it, for example with UpdateRecord.";
    private static final String NOT_UNICODE = "is not valid Unicode text. Check the character set of the source.";
    private static final int MOST_BYTES_PER_CHAR = 3;

    private @Nullable Utf8Check utf8;

    static @Nullable String fault(String text) {
        if (text.indexOf(0) >= 0) {
            return HAS_NUL;
        }
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isSurrogate(c) && (++at == text.length() || !Character.isSurrogatePair(c, text.charAt(at)))) {
                return NOT_UNICODE;
            }
        }
        boolean fits = text.length() <= Limits.TEXT_BYTES / MOST_BYTES_PER_CHAR
                || text.getBytes(StandardCharsets.UTF_8).length <= Limits.TEXT_BYTES;
        return fits ? null : TOO_LONG;
    }

    @Nullable
    String fault(byte[] bytes, int start, int length) {
        if (length > Limits.TEXT_BYTES) {
            return TOO_LONG;
        }
        int checked = TextScan.endOfAscii(bytes, start, Math.min(start + length, bytes.length - Long.BYTES));
        for (int at = checked; at < start + length; at++) {
            if (bytes[at] <= 0) {
                return faultBeyondAscii(bytes, at, start + length);
            }
        }
        return null;
    }

    private @Nullable String faultBeyondAscii(byte[] bytes, int start, int end) {
        utf8 = utf8 == null ? new Utf8Check() : utf8;
        if (!utf8.accepts(bytes, start, end - start)) {
            return NOT_UNICODE;
        }
        for (int at = start; at < end; at++) {
            if (bytes[at] == 0) {
                return HAS_NUL;
            }
        }
        return null;
    }
}
