package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.ByteWindow;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;

/** A list of pairs of numbers that is only ever read in order. */
final class Pairs {
    private final Spool spool;

    @FunctionalInterface
    interface Visitor {
        void visit(int first, int second);
    }

    Pairs(Scratch scratch) {
        spool = new Spool(scratch);
    }

    void add(int first, int second) {
        spool.appendLong((long) second << Integer.SIZE | Integer.toUnsignedLong(first));
    }

    int count() {
        return (int) (spool.size() / Long.BYTES);
    }

    void forEach(Visitor visitor) {
        ByteWindow window = new ByteWindow(spool);
        for (long at = 0; at < spool.size(); at += Long.BYTES) {
            long pair = window.getLong(at);
            visitor.visit((int) pair, (int) (pair >>> Integer.SIZE));
        }
    }
}
