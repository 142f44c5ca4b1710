package io.github.nifiqvd.core.storage;

/** A list of pairs of numbers that is only ever read in order. */
public final class Pairs {
    private final Spool spool;

    @FunctionalInterface
    public interface Visitor {
        void visit(int first, int second);
    }

    public Pairs(Scratch scratch) {
        spool = new Spool(scratch);
    }

    public void add(int first, int second) {
        spool.appendLong((long) second << Integer.SIZE | Integer.toUnsignedLong(first));
    }

    /** Gives the memory back before the job ends. */
    public void discard() {
        spool.discard();
    }

    public int count() {
        return (int) (spool.size() / Long.BYTES);
    }

    public void forEach(Visitor visitor) {
        ByteWindow window = new ByteWindow(spool);
        for (long at = 0; at < spool.size(); at += Long.BYTES) {
            long pair = window.getLong(at);
            visitor.visit((int) pair, (int) (pair >>> Integer.SIZE));
        }
    }
}
