package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.RowCursor;
import java.util.Arrays;

/** Splits the rows that stay into a sheet for each part, with only the symbols that it uses. */
final class Deliveries {
    private final int[] starts;
    private final IntArray rowsByPart;
    private final IntArray placeOfRow;
    private final Column[][] columns;
    private final IntArray[][] cells;

    Deliveries(Sheet arriving, Marks staying, Router router, Job job) {
        int parts = router.segments().size();
        int rowCount = arriving.count();
        starts = new int[parts + 1];
        placeOfRow = IntArray.bulk(job.scratch(), rowCount);
        staying.forEach(row -> placeOfRow.set(row, starts[router.part(row) + 1]++));
        Arrays.parallelPrefix(starts, Integer::sum);
        rowsByPart = IntArray.bulk(job.scratch(), staying.count());
        staying.forEach(row -> rowsByPart.set(starts[router.part(row)] + placeOfRow.get(row), row));
        columns = new Column[parts][arriving.columnCount()];
        cells = new IntArray[parts][arriving.columnCount()];
        job.forEach(
                (long) rowCount * arriving.columnCount(),
                arriving.columnCount(),
                column -> deliver(arriving, column, job.scratch()));
    }

    Sheet sheet(int part) {
        return new Sheet(starts[part + 1] - starts[part], columns[part], cells[part]);
    }

    /** Where a row of the change set is in its part's sheet. */
    int place(int row) {
        return placeOfRow.get(row);
    }

    /** The reverse of {@link #place}. */
    int row(int part, int place) {
        return rowsByPart.get(starts[part] + place);
    }

    private void deliver(Sheet arriving, int column, Scratch scratch) {
        boolean whole = columns.length == 1 && rowsByPart.length() == arriving.count();
        if (whole
                && usesAllInOrder(
                        arriving.cells(column), arriving.symbols(column).count())) {
            columns[0][column] = arriving.column(column);
            cells[0][column] = arriving.cells(column);
        } else {
            split(arriving, column, scratch);
        }
    }

    /** Then a split would only copy the column. */
    private static boolean usesAllInOrder(IntArray numbers, int symbolCount) {
        int used = 0;
        for (int row = 0; row < numbers.length(); row++) {
            int number = numbers.get(row);
            if (number > used) {
                return false;
            }
            used += number == used ? 1 : 0;
        }
        return used == symbolCount;
    }

    /** Copies are counted across the parts, so a count from an earlier part shows that this one has no copy yet. */
    private void split(Sheet arriving, int column, Scratch scratch) {
        Field field = arriving.column(column).field();
        Symbols.Reader symbols = arriving.symbols(column).reader();
        IntArray numbers = arriving.cells(column);
        IntArray lastCopy = new IntArray(scratch, arriving.symbols(column).count());
        Spool spool = new Spool(scratch);
        int copies = 0;
        for (int part = 0; part < columns.length; part++) {
            int earlierCopies = copies;
            long earlierBytes = spool.size();
            IntArray delivered = new IntArray(scratch, starts[part + 1] - starts[part]);
            for (int place = 0; place < delivered.length(); place++) {
                int number = numbers.get(row(part, place));
                if (number != RowCursor.NULL && lastCopy.get(number) <= earlierCopies) {
                    symbols.get(number).appendTo(spool);
                    lastCopy.set(number, ++copies);
                }
                delivered.set(place, number == RowCursor.NULL ? number : lastCopy.get(number) - 1 - earlierCopies);
            }
            Bytes bytes = spool.slice(earlierBytes, spool.size() - earlierBytes);
            columns[part][column] = new Column(field, Symbols.of(field.name(), bytes, copies - earlierCopies, scratch));
            cells[part][column] = delivered;
        }
        lastCopy.discard();
        numbers.discard();
    }
}
