package io.github.nifiqvd.core.storage;

/** An int, 0 at first, for each of some marked numbers. The other numbers cost one more bit each, and not 32. */
public final class SparseInts {
    private final Marks marks;

    /** For each word of the marks, how many lie before it. */
    private final IntArray marksBefore;

    /** From 1, in order of the marks. */
    private final IntArray values;

    /** Takes the marks over, so they must not change. */
    public SparseInts(Marks marks, Scratch scratch) {
        this.marks = marks;
        marksBefore = new IntArray(scratch, marks.wordCount());
        for (int word = 1; word < marksBefore.length(); word++) {
            marksBefore.set(word, marksBefore.get(word - 1) + Integer.bitCount(marks.word(word - 1)));
        }
        values = new IntArray(scratch, marks.count() + 1);
    }

    /** 0 for a number that is not marked. */
    public int get(int number) {
        return marks.has(number) ? atOrBefore(number) : 0;
    }

    /** The value of the nearest marked number that is not above this one, or 0. */
    public int atOrBefore(int number) {
        return values.get(rank(number));
    }

    /** Only for a marked number. */
    public void set(int number, int value) {
        values.set(rank(number), value);
    }

    public void discard() {
        marks.discard();
        marksBefore.discard();
        values.discard();
    }

    /** How many marks lie at or before a number. The shift pushes out the bits above the number's own. */
    private int rank(int number) {
        int word = number >>> Marks.WORD_BITS;
        return marksBefore.get(word) + Integer.bitCount(marks.word(word) << ~number);
    }
}
