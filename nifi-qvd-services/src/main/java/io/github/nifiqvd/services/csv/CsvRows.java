package io.github.nifiqvd.services.csv;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV that hold anything, from its header on. */
final class CsvRows implements Closeable {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    record Row(long line, List<String> cells) {}

    private final CsvDialect dialect;
    private final RowLengthGuard input;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;

    CsvRows(InputStream in, CsvDialect dialect) throws IOException, MalformedRecordException {
        this.dialect = dialect;
        // A decoder of our own reports bytes that it cannot read, where a Charset would replace them.
        input = new RowLengthGuard(new InputStreamReader(in, dialect.charset().newDecoder()));
        BufferedReader text = new BufferedReader(input);
        try {
            skipToHeader(text);
        } catch (IOException e) {
            throw explained(e, 1);
        }
        parser = CSVFormat.RFC4180
                .builder()
                .setDelimiter(dialect.separator())
                .setIgnoreSurroundingSpaces(true)
                .get()
                .parse(text);
        records = parser.iterator();
    }

    @Nullable
    Row next() throws IOException, MalformedRecordException {
        while (true) {
            long line = dialect.linesBeforeHeader() + parser.getCurrentLineNumber() + 1;
            try {
                if (!records.hasNext()) {
                    return null;
                }
            } catch (UncheckedIOException e) {
                throw explained(requireNonNull(e.getCause()), line);
            }
            input.rowEnded();
            String[] cells = records.next().values();
            for (String cell : cells) {
                if (!cell.isEmpty()) {
                    return new Row(line, Arrays.asList(cells));
                }
            }
        }
    }

    MalformedRecordException wrongCharacterSet() {
        return new MalformedRecordException("The file is not " + dialect.charset() + " text. Set Character Set to the"
                + " one that it was saved in: spreadsheets often use windows-1252 or UTF-16.");
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    /** Tells a fault of the file from a failure to read it, which is thrown as it is. */
    private MalformedRecordException explained(IOException cause, long line) throws IOException {
        if (cause instanceof CharacterCodingException) {
            return wrongCharacterSet();
        }
        String fault = switch (cause) {
            case CSVException misquoted -> "has a quote that is never closed, or text after a closing quote";
            case RowLengthGuard.Exceeded endless -> endless.getMessage();
            default -> throw cause;
        };
        return new MalformedRecordException(
                "The row at line %d %s. Check that Separator ('%s') is the file's, and that the file is complete."
                        .formatted(line, fault, CsvDialect.nameOf(dialect.separator())));
    }

    private void skipToHeader(BufferedReader text) throws IOException {
        text.mark(1);
        if (text.read() != BYTE_ORDER_MARK) {
            text.reset();
        }
        int remaining = dialect.linesBeforeHeader();
        while (remaining > 0 && text.readLine() != null) {
            remaining--;
        }
    }
}
