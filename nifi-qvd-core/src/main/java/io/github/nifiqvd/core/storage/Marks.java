package io.github.nifiqvd.core.storage;

import java.util.function.IntConsumer;

/** A set of numbers from 0, such as rows or symbols, as one bit each. */
public final class Marks {
    static final int WORD_BITS = 5;

    private final IntArray words;
    private int count;

    public Marks(Scratch scratch, int bound) {
        words = new IntArray(scratch, (bound >>> WORD_BITS) + 1);
    }

    public boolean has(int number) {
        return (words.get(number >>> WORD_BITS) >>> number & 1) != 0;
    }

    public void add(int number) {
        set(number, true);
    }

    public void set(int number, boolean marked) {
        if (has(number) != marked) {
            words.set(number >>> WORD_BITS, words.get(number >>> WORD_BITS) ^ 1 << number);
            count += marked ? 1 : -1;
        }
    }

    public int count() {
        return count;
    }

    /** In ascending order. The action may clear the mark that it is given. */
    public void forEach(IntConsumer action) {
        for (int word = 0; word < words.length(); word++) {
            for (int rest = words.get(word); rest != 0; rest &= rest - 1) {
                action.accept((word << WORD_BITS) + Integer.numberOfTrailingZeros(rest));
            }
        }
    }

    int wordCount() {
        return words.length();
    }

    int word(int index) {
        return words.get(index);
    }

    /** Gives the heap back before the job ends. The marks must not be used again. */
    public void discard() {
        words.discard();
    }

    /** The first marked number in the range, else the range's end. */
    public int next(int from, int to) {
        for (int number = from; number < to && number >= 0; number = (number | (Integer.SIZE - 1)) + 1) {
            int rest = words.get(number >>> WORD_BITS) >>> number;
            if (rest != 0) {
                return Math.min(to, number + Integer.numberOfTrailingZeros(rest));
            }
        }
        return to;
    }
}
