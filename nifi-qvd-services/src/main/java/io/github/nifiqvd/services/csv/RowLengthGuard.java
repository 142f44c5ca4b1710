package io.github.nifiqvd.services.csv;

import java.io.IOException;
import java.io.Reader;
import java.util.Locale;

/** Keeps a stray quote from gathering the rest of a large file into one cell, and so from filling NiFi's heap. */
final class RowLengthGuard extends Reader {
    private static final int LIMIT = 16_000_000;

    static final class Exceeded extends IOException {
        private static final long serialVersionUID = 1;

        Exceeded() {
            super(String.format(Locale.ROOT, "has over %,d characters, as when a quote is never closed", LIMIT));
        }
    }

    private final Reader in;
    private int charactersInRow;

    RowLengthGuard(Reader in) {
        this.in = in;
    }

    void rowEnded() {
        charactersInRow = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (charactersInRow > LIMIT) {
            throw new Exceeded();
        }
        int count = in.read(buffer, offset, length);
        charactersInRow += Math.max(0, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
