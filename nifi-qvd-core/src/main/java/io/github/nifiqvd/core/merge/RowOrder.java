package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import java.util.HexFormat;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Sorts a change set's rows by a sequence or a watermark, and then by position. NULL comes first. */
final class RowOrder {
    /** PostgreSQL does not pad its log positions, so as text 0/FF would come after 0/100. */
    private static final Pattern LOG_POSITION = Pattern.compile("(\\p{XDigit}{1,5})/(\\p{XDigit}{1,8})");

    private final IntArray cells;
    private final Symbols.Reader left;
    private final Symbols.Reader right;
    private final IntArray sizes;
    private boolean sized = true;

    RowOrder(Sheet sheet, int column, Scratch scratch) {
        Symbols symbols = sheet.symbols(column);
        cells = sheet.cells(column);
        sizes = new IntArray(scratch, Math.multiplyExact(2, symbols.count()));
        symbols.forEach((symbol, number) -> {
            double size = sizeOf(symbol);
            sizes.setLong(number, Double.doubleToLongBits(size));
            // One order must hold for the whole column, and padded digits such as 0099 are right as text.
            sized &= !Double.isNaN(size) || symbol.textLength() == 0;
        });
        left = symbols.reader();
        right = symbols.reader();
    }

    /** Rows that lead come before the others of their value. */
    IntArray sort(IntPredicate leads, Scratch scratch) {
        IntArray rows = new IntArray(scratch, cells.length());
        for (int row = 0; row < rows.length(); row++) {
            rows.set(row, row);
        }
        it.unimi.dsi.fastutil.ints.IntComparator order = (i, j) -> {
            int a = rows.get(i);
            int b = rows.get(j);
            int byValue = compare(a, b);
            int byLead = byValue != 0 ? byValue : Boolean.compare(leads.test(b), leads.test(a));
            return byLead != 0 ? byLead : Integer.compare(a, b);
        };
        if (IntStream.range(1, rows.length()).anyMatch(i -> order.compare(i - 1, i) > 0)) {
            it.unimi.dsi.fastutil.Arrays.quickSort(0, rows.length(), order, (i, j) -> {
                int row = rows.get(i);
                rows.set(i, rows.get(j));
                rows.set(j, row);
            });
        }
        return rows;
    }

    int compare(int rowA, int rowB) {
        int a = cells.get(rowA);
        int b = cells.get(rowB);
        if (a == b || a == RowCursor.NULL || b == RowCursor.NULL) {
            return Integer.compare(a, b);
        }
        if (!sized) {
            return ValueOrder.compareBytes(left.get(a), right.get(b));
        }
        int bySize = Double.compare(size(a), size(b));
        return bySize != 0 ? bySize : ValueOrder.compareTied(left.get(a), right.get(b));
    }

    private static double sizeOf(Symbol symbol) {
        double size = ValueOrder.size(symbol);
        Matcher position = LOG_POSITION.matcher(Double.isNaN(size) ? symbol.text() : "");
        return position.matches()
                ? (double) (HexFormat.fromHexDigitsToLong(position.group(1)) << Integer.SIZE
                        | HexFormat.fromHexDigitsToLong(position.group(2)))
                : size;
    }

    private double size(int number) {
        double size = Double.longBitsToDouble(sizes.getLong(number));
        return Double.isNaN(size) ? Double.NEGATIVE_INFINITY : size;
    }
}
