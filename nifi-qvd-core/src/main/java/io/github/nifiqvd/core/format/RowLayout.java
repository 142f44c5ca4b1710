package io.github.nifiqvd.core.format;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gives each field its bits by Qlik's habits: none crosses a 64-bit word, and padding goes into the widths. */
final class RowLayout {
    private static final int WIDEST = Integer.SIZE;

    private final int[] offsets;
    private final int[] widths;
    private final List<IntArrayList> words = new ArrayList<>();
    private int bits;

    RowLayout(int[] bitsNeeded) {
        widths = bitsNeeded.clone();
        offsets = new int[widths.length];
        if (widths.length > 0 && Arrays.stream(widths).allMatch(width -> width == 0)) {
            widths[widths.length - 1] = Byte.SIZE;
        }
        IntArrayList[] waitingByWidth = new IntArrayList[WIDEST + 1];
        Arrays.setAll(waitingByWidth, _ -> new IntArrayList());
        int waiting = 0;
        for (int field = widths.length - 1; field >= 0; field--) {
            waitingByWidth[widths[field]].add(field);
            waiting += widths[field] > 0 ? 1 : 0;
        }
        while (waiting > 0) {
            IntArrayList word = new IntArrayList();
            int free = Long.SIZE;
            for (int width = WIDEST; width > 0; width--) {
                for (; width <= free && !waitingByWidth[width].isEmpty(); free -= width) {
                    word.add(waitingByWidth[width].popInt());
                }
            }
            waiting -= word.size();
            place(word, waiting > 0 ? free : free % Byte.SIZE);
        }
    }

    int offset(int field) {
        return offsets[field];
    }

    int width(int field) {
        return widths[field];
    }

    int rowBytes() {
        return bits / Byte.SIZE;
    }

    /** The fields in each of a row's words. */
    List<IntArrayList> words() {
        return words;
    }

    private void place(IntArrayList word, int padding) {
        int left = padding;
        for (int field : word) {
            int taken = Math.min(left, WIDEST - widths[field]);
            widths[field] += taken;
            left -= taken;
            offsets[field] = bits;
            bits += widths[field];
        }
        words.add(word);
    }
}
