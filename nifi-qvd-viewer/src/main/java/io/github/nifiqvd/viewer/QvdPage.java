package io.github.nifiqvd.viewer;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.format.FieldHeader;
import io.github.nifiqvd.core.format.QvdHeader;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.Display;
import io.github.nifiqvd.core.watermark.DeltaTags;
import io.github.nifiqvd.core.watermark.Position;
import io.github.nifiqvd.core.watermark.Watermark;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;

/** A QVD's summary, watermark, fields and first rows. Lineage is left out, since it often holds connection strings. */
final class QvdPage {

    private static final int MOST_ROWS = 100;
    private static final int MOST_CELLS = 20_000;

    private final Html html;

    private record Cell(String style, String text) {
        static final Cell NULL = new Cell("null", "null");

        static Cell of(String text) {
            return new Cell("", text);
        }
    }

    private QvdPage(Html html) {
        this.html = html;
    }

    /** What can be read of a damaged file is shown, and then the cause. */
    static void write(InputStream qvd, Writer out) throws IOException {
        try (Scratch scratch = new Scratch(null)) {
            Html html = new Html(out, "QVD");
            try {
                new QvdPage(html).show(new QvdReader(qvd, scratch));
            } catch (QvdException | UncheckedIOException e) {
                html.text("p", "error", String.valueOf(e.getMessage()));
            }
            html.finish();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private void show(QvdReader reader) throws XMLStreamException {
        QvdHeader header = reader.header();
        html.text("h1", header.info().name()).text("p", summary(header, reader.archive()));
        if (!header.info().comment().isEmpty()) {
            html.text("p", header.info().comment());
        }
        html.text(
                "p",
                DeltaTags.DEFAULT.read(header.fields()).map(QvdPage::describe).orElse("No watermark"));
        html.text("h2", "Fields");
        table(
                List.of("Name", "Format", "Pattern", "Distinct values", "Tags", "Comment"),
                header.fieldHeaders().stream().map(QvdPage::describe).toList());
        List<List<Cell>> rows = firstRows(
                reader.stream(IntStream.range(0, header.fieldHeaders().size()).toArray()));
        html.text(
                "h2",
                (rows.size() < header.rowCount() ? "First " : "") + count(rows.size(), "row") + ", as Qlik shows them");
        table(header.fields().stream().map(Field::name).toList(), rows);
    }

    private static String summary(QvdHeader header, Archive archive) {
        String created = header.info().created();
        return count(header.rowCount(), "row") + " · "
                + count(header.fieldHeaders().size(), "field")
                + (created.isEmpty() ? "" : " · created " + created + " UTC")
                + (archive == Archive.NONE ? "" : " · in a " + archive.name().toLowerCase(Locale.ROOT) + " file");
    }

    private static String count(int number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    private static String describe(Watermark watermark) {
        Position checked = new Position.Time(watermark.checked());
        return "Watermark: last checked " + checked
                + (watermark.updated() == null ? "" : " · last updated " + new Position.Time(watermark.updated()))
                + (watermark.position() == null || checked.equals(watermark.position())
                        ? ""
                        : " · position " + watermark.position());
    }

    private static List<Cell> describe(FieldHeader header) {
        Field field = header.field();
        return List.of(
                Cell.of(field.name()),
                Cell.of(field.format().type()),
                Cell.of(field.format().pattern()),
                new Cell("number", String.format(Locale.ROOT, "%,d", header.symbolCount())),
                new Cell("wrapped", String.join(" ", field.tags())),
                new Cell("wrapped", field.comment()));
    }

    private static List<List<Cell>> firstRows(Table table) {
        int wanted =
                Math.min(MOST_ROWS, MOST_CELLS / Math.max(1, table.columns().size()));
        List<List<Cell>> rows = new ArrayList<>();
        RowCursor cursor = table.rows().open();
        while (rows.size() < Math.min(wanted, table.rows().count())) {
            int first = rows.size();
            int count = Math.min(cursor.next(), wanted - first);
            IntStream.range(0, count).forEach(_ -> rows.add(new ArrayList<>()));
            for (int i = 0; i < table.columns().size(); i++) {
                addCells(table.columns().get(i), cursor.column(i), rows.subList(first, rows.size()));
            }
        }
        return rows;
    }

    private static void addCells(Column column, int[] numbers, List<List<Cell>> rows) {
        Display display = new Display(column.field().format());
        Symbols.Reader symbols = column.symbols().reader();
        for (int row = 0; row < rows.size(); row++) {
            Symbol symbol = numbers[row] == RowCursor.NULL ? null : symbols.get(numbers[row]);
            rows.get(row)
                    .add(
                            symbol == null
                                    ? Cell.NULL
                                    : new Cell(symbol.hasNumber() ? "number" : "", Html.shorten(display.of(symbol))));
        }
    }

    private void table(List<String> headings, List<List<Cell>> rows) throws XMLStreamException {
        html.open("table").open("thead").open("tr");
        for (int i = 0; i < headings.size(); i++) {
            int column = i;
            boolean numbers =
                    rows.stream().anyMatch(row -> row.get(column).style().equals("number"));
            html.text("th", numbers ? "number" : "", headings.get(i));
        }
        html.close().close().open("tbody");
        for (List<Cell> row : rows) {
            html.open("tr");
            for (Cell cell : row) {
                html.text("td", cell.style(), cell.text());
            }
            html.close();
        }
        html.close().close();
    }
}
