package io.github.nifiqvd.services.csv;

import static io.github.nifiqvd.services.csv.CsvDialect.nameOf;

import io.github.nifiqvd.services.csv.CsvRows.Row;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** Records of text from a CSV. Every cell that holds anything ends up under a name, or the file is refused. */
public final class CsvRecords implements RecordReader {
    private static final Pattern NUMBER_OR_DATE = Pattern.compile("-?[0-9][-0-9.,/:T ]*");

    private final CsvDialect dialect;
    private final CsvRows rows;
    private final Row header;
    private final int requiredCells;
    private final RecordSchema schema;
    private final long firstLine;
    private @Nullable Row upcoming;
    private @Nullable Row earlierTotals;

    public CsvRecords(InputStream in, CsvDialect dialect) throws IOException, MalformedRecordException {
        this.dialect = dialect;
        rows = new CsvRows(in, dialect);
        Row first = rows.next();
        if (first == null) {
            throw new MalformedRecordException(
                    "The file has no header: it is empty, or Lines Before Header is too high.");
        }
        header = first;
        // UTF-16 with no byte order mark passes for UTF-8, with a NUL beside every letter.
        if (occurrences('\0', header) > 0) {
            throw rows.wrongCharacterSet();
        }
        upcoming = rows.next();
        firstLine = upcoming == null ? 0 : upcoming.line();
        refuseOtherSeparator();

        List<String> names =
                header.cells().stream().filter(name -> !name.isEmpty()).toList();
        refuseData(names.getFirst());
        refuseRepeated(names);
        requiredCells = header.cells().indexOf(names.getLast()) + 1;
        schema = new SimpleRecordSchema(names.stream()
                .map(name -> new RecordField(name, RecordFieldType.STRING.getDataType()))
                .toList());
    }

    @Override
    public @Nullable Record nextRecord(boolean coerceTypes, boolean dropUnknownFields)
            throws IOException, MalformedRecordException {
        while (upcoming != null) {
            Row row = upcoming;
            upcoming = rows.next();
            if (isData(row, upcoming)) {
                return new MapRecord(schema, values(row));
            }
        }
        return null;
    }

    @Override
    public RecordSchema getSchema() {
        return schema;
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }

    private boolean isData(Row row, @Nullable Row next) throws MalformedRecordException {
        boolean suspect = next == null
                ? TotalsAndUnits.areTotals(row.cells())
                : row.line() == firstLine && TotalsAndUnits.areUnits(row.cells(), next.cells());
        if (suspect && dialect.totalsAndUnits() == TotalsAndUnits.REFUSE) {
            throw new MalformedRecordException("""
                    Line %d looks like a line of %s and not like a row. Set Totals and Units to Skip to leave it \
                    out, or to Keep if it is a row.""".formatted(row.line(), next == null ? "totals" : "units"));
        }
        if (dialect.totalsAndUnits() == TotalsAndUnits.SKIP && TotalsAndUnits.areTotals(row.cells())) {
            refuseRepeatedTotals(row, next == null);
        }
        return !suspect || dialect.totalsAndUnits() == TotalsAndUnits.KEEP;
    }

    /** Whether such lines are subtotals or a category of rows, it is wrong to leave out just the last. */
    private void refuseRepeatedTotals(Row row, boolean last) throws MalformedRecordException {
        if (last && earlierTotals != null) {
            throw new MalformedRecordException("""
                    Lines %d and %d both look like totals, and only a last line can be skipped. Remove the \
                    subtotals, or set Totals and Units to Keep if they are rows.""".formatted(earlierTotals.line(), row.line()));
        }
        earlierTotals = row;
    }

    private Map<String, Object> values(Row row) throws MalformedRecordException {
        List<String> cells = row.cells();
        if (cells.size() < requiredCells) {
            throw misfit(
                    row,
                    "has " + cells.size() + " of the " + requiredCells + " cells",
                    "Complete the row, or remove it if it is a note or a total.");
        }
        if (requiredCells == 1) {
            refuseUnsplit(row);
        } else if (cells.equals(header.cells())) {
            throw misfit(row, "repeats the names", "Remove that line.");
        }
        Map<String, Object> values = LinkedHashMap.newLinkedHashMap(requiredCells);
        for (int column = 0; column < cells.size(); column++) {
            String name = column < requiredCells ? header.cells().get(column) : "";
            String cell = cells.get(column);
            if (!name.isEmpty()) {
                values.put(name, cell.isEmpty() ? null : cell);
            } else if (!cell.isEmpty()) {
                throw misfit(
                        row,
                        "has a value in column " + (column + 1) + ", which has no name",
                        "Name the column, or quote values that hold the separator.");
            }
        }
        return values;
    }

    private MalformedRecordException misfit(Row row, String fault, String remedy) {
        return new MalformedRecordException(
                "Line %d %s in the header at line %d. %s If line %d is a title, set Lines Before Header."
                        .formatted(row.line(), fault, header.line(), remedy, header.line()));
    }

    /** With the wrong separator the rows can still fit the header, split at decimal commas. */
    private void refuseOtherSeparator() throws MalformedRecordException {
        for (char other : dialect.otherSeparators().toCharArray()) {
            long inHeader = occurrences(other, header);
            if (inHeader >= Math.max(1, header.cells().size() - 1)
                    && (upcoming == null || occurrences(other, upcoming) >= inHeader)) {
                throw new MalformedRecordException(
                        "The header at line %d is separated by '%s', not by '%s'. Set Separator to %2$s"
                                .formatted(header.line(), nameOf(other), nameOf(dialect.separator())));
            }
        }
    }

    /** Any file fits a header of one cell if its separator is another, even below a title. */
    private void refuseUnsplit(Row row) throws MalformedRecordException {
        for (char other : dialect.otherSeparators().toCharArray()) {
            if (row.cells().getFirst().indexOf(other) >= 0) {
                throw new MalformedRecordException("""
                        The file reads as one column, but line %d holds '%s'. Set Separator to %2$s and Lines Before \
                        Header to skip any title, or Separator to None if there really is one column.""".formatted(row.line(), nameOf(other)));
            }
        }
    }

    /** Later columns may well be named after years or days, but the first is not. */
    private void refuseData(String firstName) throws MalformedRecordException {
        if (NUMBER_OR_DATE.matcher(firstName).matches()) {
            throw new MalformedRecordException("""
                    Line %d starts with '%s', so it looks like a row and not like a header. Put a line with the \
                    columns' names above it, or correct Lines Before Header.""".formatted(header.line(), firstName));
        }
    }

    private void refuseRepeated(List<String> names) throws MalformedRecordException {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new MalformedRecordException(
                        "The header at line %d names '%s' twice. Give each column its own name."
                                .formatted(header.line(), name));
            }
        }
    }

    private static long occurrences(char character, Row row) {
        return String.join("", row.cells())
                .chars()
                .filter(each -> each == character)
                .count();
    }
}
