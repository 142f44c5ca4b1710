package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.QvdException;

/** Refuses what XML has no way to write, as soon as it is named rather than when the table is stored. */
final class HeaderText {
    private HeaderText() {}

    static void check(String subject, String text) {
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int c = text.codePointAt(at);
            boolean control = c < ' ' && c != '\t' && c != '\n' && c != '\r';
            if (control || c == 0xFFFE || c == 0xFFFF || Character.getType(c) == Character.SURROGATE) {
                throw QvdException.of(
                        "%s has the character U+%04X after '%s', which a QVD's header cannot hold. Remove it.",
                        subject, c, text.substring(0, at));
            }
        }
    }
}
