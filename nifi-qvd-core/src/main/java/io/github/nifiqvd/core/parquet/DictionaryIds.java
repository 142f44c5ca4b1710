package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.jspecify.annotations.Nullable;

/** Which of a column's symbols one chunk uses, and their ids in its dictionary. */
final class DictionaryIds {
    private static final int MOST_BYTES = 32 << 20;

    private static final int USED = -1;

    /** That of NULL, and then for each symbol from the least on, its id plus one or 0 for NULL. */
    private final IntArray ids;

    private final IntArrayList usedPlaces = new IntArrayList();
    private final int least;
    private int size;

    private DictionaryIds(int least, int places, Scratch scratch) {
        this.least = least;
        ids = new IntArray(scratch, places + 1);
    }

    /** Null if the values are mostly different, so that plain pages are better. */
    static @Nullable DictionaryIds of(int[] numbers, int rows, Scratch scratch) {
        int least = Integer.MAX_VALUE;
        int greatest = RowCursor.NULL;
        int present = rows;
        // In loops of their own, these are done for several rows at once.
        for (int row = 0; row < rows; row++) {
            least = Math.min(least, numbers[row] & Integer.MAX_VALUE);
        }
        for (int row = 0; row < rows; row++) {
            greatest = Math.max(greatest, numbers[row]);
        }
        for (int row = 0; row < rows; row++) {
            present += numbers[row] >> 31;
        }
        int places = greatest - least + 1;
        if (present == 0 || (places > present / 2 && newHighs(numbers, rows) > present / 2)) {

            return null;
        }
        DictionaryIds dictionary = new DictionaryIds(least, places, scratch);
        if (places <= rows) {
            dictionary.findUsedByScan(numbers, rows);
        } else {
            dictionary.findUsedBySort(numbers, rows);
        }
        if (dictionary.usedPlaces.size() > present / 2) {
            dictionary.discard();
            return null;
        }
        return dictionary;
    }

    /** A QVD numbers its symbols as they first appear, so this counts most distinct ones with no memory. */
    private static int newHighs(int[] numbers, int rows) {
        int highs = 0;
        for (int row = 0, high = RowCursor.NULL; row < rows; row++) {
            highs += (high - numbers[row]) >>> 31;
            high = Math.max(high, numbers[row]);
        }
        return highs;
    }

    private void findUsedByScan(int[] numbers, int rows) {
        for (int row = 0; row < rows; row++) {
            ids.set(place(numbers[row]), USED);
        }
        ids.set(0, 0);
        for (int place = 1; place < ids.length(); place++) {
            if (ids.get(place) == USED) {
                usedPlaces.add(place);
            }
        }
    }

    /** For symbols that lie so far apart that a scan would take longer than the rows do. */
    private void findUsedBySort(int[] numbers, int rows) {
        for (int row = 0; row < rows; row++) {
            int place = place(numbers[row]);
            if (place > 0 && ids.get(place) != USED) {
                ids.set(place, USED);
                usedPlaces.add(place);
            }
        }
        IntArrays.radixSort(usedPlaces.elements(), 0, usedPlaces.size());
    }

    /** Gives out the ids as it writes the values. False if there are none, or they are too large for one page. */
    boolean write(Symbols.Reader symbols, ColumnEncoder encoder, Buffer page) {
        for (int i = 0; i < usedPlaces.size() && page.size() <= MOST_BYTES; i++) {
            int place = usedPlaces.getInt(i);
            Symbol symbol = symbols.get(least + place - 1);
            boolean isNull = encoder.isNull(symbol);
            if (!isNull) {
                encoder.write(symbol, page);
            }
            ids.set(place, isNull ? 0 : ++size);
        }
        return size > 0 && page.size() <= MOST_BYTES;
    }

    int size() {
        return size;
    }

    /** Gives each row's id plus one, or 0 for NULL. */
    void lookUp(int[] numbers, int first, int[] into, int count) {
        for (int i = 0; i < count; i++) {
            into[i] = place(numbers[first + i]);
        }
        ids.gather(into, 0, into, count);
    }

    void discard() {
        ids.discard();
    }

    private int place(int number) {
        return Math.max(0, number - least + 1);
    }
}
