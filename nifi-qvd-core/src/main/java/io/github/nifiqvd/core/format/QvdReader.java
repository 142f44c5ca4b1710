package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Rows;
import io.github.nifiqvd.core.table.Table;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Reads a QVD, bare or in a zip or gzip file, from a forward-only stream that the caller closes. The header is read at
 * once, and then one of the other methods may be called, once.
 */
public final class QvdReader {
    private final QvdInput input;
    private final Scratch scratch;

    public QvdReader(InputStream in, Scratch scratch) {
        this(new QvdInput(in), scratch);
    }

    QvdReader(QvdInput input, Scratch scratch) {
        this.input = input;
        this.scratch = scratch;
    }

    /** Takes the same time at any size of table. */
    public static QvdHeader readHeader(InputStream in) {
        return new QvdInput(in).header();
    }

    public QvdHeader header() {
        return input.header();
    }

    public Archive archive() {
        return input.archive();
    }

    /** These fields, in this order. The rows stay in the stream, so they can be opened once, and should be read to their end. */
    public Table stream(int... fieldIndexes) {
        return table(fieldIndexes, false);
    }

    /** The whole table, with no more need for the stream. */
    public Table load() {
        return load(IntStream.range(0, header().fieldHeaders().size()).toArray());
    }

    public Table load(int... fieldIndexes) {
        return table(fieldIndexes, true);
    }

    private Table table(int[] fieldIndexes, boolean keepRows) {
        QvdHeader all = header();
        List<FieldHeader> fields =
                Arrays.stream(fieldIndexes).mapToObj(all.fieldHeaders()::get).toList();
        Spool spool = new Spool(scratch);
        Map<Long, Long> spooledAt = new HashMap<>();
        fields.stream()
                .filter(field -> field.length() > 0)
                .sorted(Comparator.comparingLong(FieldHeader::offset))
                .forEach(field -> {
                    if (spooledAt.putIfAbsent(field.offset(), spool.size()) == null) {
                        spool.append(input.slice(field.offset(), field.length()));
                    }
                });
        Bytes rows = input.slice(all.rowsOffset(), all.rowsLength());
        Runnable atEnd = new Once(input::finish);
        if (keepRows) {
            long start = spool.size();
            spool.append(rows);
            rows = spool.slice(start, rows.size());
            atEnd.run();
        }
        QvdHeader chosen = new QvdHeader(all.info(), fields, all.rowBytes(), all.rowCount(), all.rowsOffset());
        return table(
                chosen,
                field -> spool.slice(spooledAt.getOrDefault(field.offset(), 0L), field.length()),
                new PackedRows(chosen, rows, atEnd),
                scratch);
    }

    static Table table(QvdHeader header, Function<FieldHeader, Bytes> symbols, Rows rows, Scratch scratch) {
        List<Column> columns = header.fieldHeaders().stream()
                .map(each -> new Column(
                        each.field(),
                        Symbols.of(each.field().name(), symbols.apply(each), each.symbolCount(), scratch)))
                .toList();
        return new Table(header.info(), columns, rows);
    }

    private static final class Once implements Runnable {
        private final Runnable action;
        private boolean done;

        Once(Runnable action) {
            this.action = action;
        }

        @Override
        public void run() {
            if (!done) {
                done = true;
                action.run();
            }
        }
    }
}
