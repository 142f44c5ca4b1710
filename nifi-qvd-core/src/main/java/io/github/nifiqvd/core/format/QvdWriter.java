package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.JoinedBytes;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a table as Qlik would. It reads the rows twice: to order the symbols, and then to pack them. */
public final class QvdWriter {
    private final Table table;

    private final Workers workers;
    private final List<SymbolOrder> orders;
    private final RowLayout layout;
    private final Pieces pieces;

    private QvdWriter(Table table, Scratch scratch, Workers available) {
        refuseRepeatedNames(table.fields());
        this.table = table;

        workers = available.forCells(table.cellCount());
        orders = IntStream.range(0, table.columns().size())
                .mapToObj(i -> new SymbolOrder(
                        table.columns().get(i).symbols(), table.rows().usage(i), scratch))
                .toList();
        workers.forEach(workers.threads(), this::orderSymbols);
        layout = new RowLayout(orders.stream().mapToInt(SymbolOrder::bitsNeeded).toArray());
        byte[] xml = HeaderWriter.write(describe(), Instant.now());
        Spool header = new Spool(scratch);
        header.append(xml, 0, xml.length);
        Bytes front =
                new JoinedBytes(Stream.concat(Stream.of(header), orders.stream().map(SymbolOrder::bytes))
                        .toList());
        pieces = new Pieces(
                front, table.rows().count(), layout.rowBytes(), () -> new RowPacker(table.rows(), layout, orders));
    }

    /** Leaves the stream open. The entry name is for a zip file. */
    public static void write(Table table, Archive archive, String entryName, OutputStream out, Scratch scratch) {
        write(table, archive, entryName, out, scratch, Workers.ONE);
    }

    /** Any of the workers may write to the stream, one at a time. */
    public static void write(
            Table table, Archive archive, String entryName, OutputStream out, Scratch scratch, Workers workers) {
        new QvdWriter(table, scratch, workers).writeTo(out, archive, entryName);
    }

    /** Fills an empty file and leaves it open. */
    public static void write(
            Table table, Archive archive, String entryName, FileChannel file, Scratch scratch, Workers workers) {
        QvdWriter writer = new QvdWriter(table, scratch, workers);
        if (archive == Archive.NONE) {
            writer.pieces.writeTo(file, writer.workers);
        } else {
            writer.writeTo(Channels.newOutputStream(file), archive, entryName);
        }
    }

    private static void refuseRepeatedNames(List<Field> fields) {
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            if (!names.add(field.name())) {
                throw QvdException.of("Two fields are named '%s', which Qlik cannot load. Rename one.", field.name());
            }
        }
    }

    private void orderSymbols(int worker) {
        RowCursor cursor = table.rows().open();
        for (int rows = cursor.next(); rows > 0; rows = cursor.next()) {
            for (int column = worker; column < orders.size(); column += workers.threads()) {
                if (orders.get(column).needsRows()) {
                    orders.get(column).see(cursor.column(column), rows);
                }
            }
        }
        for (int column = worker; column < orders.size(); column += workers.threads()) {
            orders.get(column).finish();
        }
    }

    private QvdHeader describe() {
        List<FieldHeader> fields = new ArrayList<>();
        long offset = 0;
        for (int i = 0; i < orders.size(); i++) {
            SymbolOrder order = orders.get(i);
            Field field = table.columns().get(i).field();
            fields.add(new FieldHeader(
                    field,
                    layout.offset(i),
                    layout.width(i),
                    order.bias(),
                    order.count(),
                    offset,
                    order.bytes().size()));
            offset += order.bytes().size();
        }
        return new QvdHeader(
                table.info(), fields, layout.rowBytes(), table.rows().count(), offset);
    }

    private void writeTo(OutputStream out, Archive archive, String entryName) {
        try {
            if (archive == Archive.NONE) {
                pieces.writeTo(out, workers);
            } else {
                Envelope envelope = archive == Archive.ZIP
                        ? new ZipEnvelope(entryName, LocalDateTime.now(ZoneId.systemDefault()))
                        : new Envelope.Gzip();
                Packed packed = new Packed(envelope, out);
                pieces.writeTo(packed, workers);
                packed.finish();
            }
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
