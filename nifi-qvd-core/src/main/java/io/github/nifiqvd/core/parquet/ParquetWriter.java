package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.ReadOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/** Writes a table as Parquet, column by column and with the types that the record reader would give. */
public final class ParquetWriter {
    private static final int MOST_GROUP_ROWS = 1 << 20;
    private static final int FEWEST_GROUP_ROWS = 8 * RowCursor.BLOCK;
    private static final long MOST_GROUP_CELLS = 16 << 20;

    private final Table table;
    private final Codec codec;
    private final Scratch scratch;
    private final Workers workers;
    private final OutputStream out;
    private final ColumnEncoder[] encoders;
    private final List<RowGroup> groups = new ArrayList<>();

    /** The last group is written while the next is encoded. */
    private List<Spool> unwritten = List.of();

    private long position;

    private ParquetWriter(Table table, Codec codec, OutputStream out, Scratch scratch, Workers workers) {
        this.table = table;
        this.codec = codec;
        this.out = out;
        this.scratch = scratch;
        this.workers = workers.forCells(table.cellCount());
        encoders = new ColumnEncoder[table.columns().size()];
    }

    /** Any of the workers may write to the stream, which is left open. Returns the number of rows. */
    public static int convert(
            QvdReader qvd, ReadOptions options, Codec codec, OutputStream out, Scratch scratch, Workers workers)
            throws IOException {
        List<String> names = qvd.header().fields().stream().map(Field::name).toList();
        if (names.isEmpty()) {
            throw new QvdException("The QVD has no fields, and a Parquet file needs at least one.");
        }
        Table table = qvd.stream(options.positions(names));
        new ParquetWriter(table, codec, out, scratch, workers).write(options.names(names), options);
        return table.rows().count();
    }

    private void write(List<String> names, ReadOptions options) throws IOException {
        workers.forEach(
                encoders.length,
                this::weight,
                column -> encoders[column] =
                        new ColumnEncoder(names.get(column), table.columns().get(column), options));
        out.write(Footer.MAGIC);
        position = Footer.MAGIC.length;
        int groupRows = groupRows();
        int[][] numbers = new int[encoders.length]
                [Math.min(groupRows + RowCursor.BLOCK, table.rows().count())];
        int filled = 0;
        RowCursor cursor = table.rows().open();
        for (int rows = cursor.next(); rows > 0; rows = cursor.next()) {
            for (int column = 0; column < numbers.length; column++) {
                System.arraycopy(cursor.column(column), 0, numbers[column], filled, rows);
            }
            filled += rows;
            if (filled >= groupRows) {
                addGroup(numbers, filled);
                filled = 0;
            }
        }
        if (filled > 0) {
            addGroup(numbers, filled);
        }
        writePages();
        Footer.write(Stream.of(encoders).map(ColumnEncoder::element).toList(), groups, out);
    }

    /** A group's symbol numbers are held on the heap, so groups are smaller when that is short. */
    private int groupRows() {
        int rows = Math.clamp(MOST_GROUP_CELLS / encoders.length, RowCursor.BLOCK, MOST_GROUP_ROWS);
        while (!scratch.reserve(
                        (long) Integer.BYTES * Math.min(rows, table.rows().count()) * encoders.length)
                && rows > FEWEST_GROUP_ROWS) {
            rows /= 2;
        }
        return rows;
    }

    private void addGroup(int[][] numbers, int rows) {
        ChunkWriter.Chunk[] chunks = new ChunkWriter.Chunk[encoders.length];
        workers.forEach(chunks.length + 1, part -> part < chunks.length ? weight(part) : Long.MAX_VALUE, part -> {
            try {
                if (part < chunks.length) {
                    chunks[part] = new ChunkWriter(
                                    encoders[part], table.columns().get(part).symbols(), codec, scratch)
                            .write(numbers[part], rows);
                } else {
                    writePages();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        long start = position;
        List<ColumnChunk> placed = new ArrayList<>();
        for (ChunkWriter.Chunk chunk : chunks) {
            placed.add(chunk.placedAt(position));
            position += chunk.pages().size();
        }
        unwritten = Stream.of(chunks).map(ChunkWriter.Chunk::pages).toList();
        long uncompressed = Stream.of(chunks)
                .mapToLong(chunk -> chunk.metadata().total_uncompressed_size)
                .sum();
        groups.add(new RowGroup(placed, uncompressed, rows)
                .setFile_offset(start)
                .setTotal_compressed_size(position - start));
    }

    private void writePages() throws IOException {
        for (Spool pages : unwritten) {
            pages.writeTo(out);
            pages.discard();
        }
    }

    private long weight(int column) {
        return table.columns().get(column).symbols().bytes().size();
    }
}
