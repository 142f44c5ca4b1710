package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.value.NameRules;
import io.github.nifiqvd.core.value.TableWriter;
import io.github.nifiqvd.core.value.WriteOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/** Reads a Parquet file into a table, column by column. */
public final class ParquetReader {
    private ParquetReader() {}

    @FunctionalInterface
    private interface Step<T> {
        T run() throws IOException;
    }

    /** The schema is at the file's end, so the stream is first kept in the scratch space. */
    public static Table read(
            InputStream in, TableInfo info, NameRules names, WriteOptions options, Scratch scratch, Workers available)
            throws IOException {
        Spool file = new Spool(scratch);
        file.append(in);
        Footer footer = refusingDamage("", () -> new Footer(file));
        List<Footer.Leaf> leaves = footer.leaves();
        List<ColumnDecoder> decoders =
                leaves.stream().map(leaf -> ColumnDecoder.of(leaf.element())).toList();
        TableWriter table = new TableWriter(
                names.apply(leaves.stream().map(Footer.Leaf::name).toList()),
                decoders.stream().map(ColumnDecoder::type).toList(),
                options,
                scratch);
        Workers workers = available.forCells(footer.rowCount() * leaves.size());
        workers.forEach(leaves.size(), column -> storedBytes(footer, column), column -> {
            Footer.Leaf leaf = leaves.get(column);
            ColumnReader reader = new ColumnReader(leaf, decoders.get(column), table.field(column));
            refusingDamage(" in column '" + leaf.name() + "'", () -> {
                for (RowGroup group : footer.groups()) {
                    reader.read(new Pages(file, group.columns.get(column).meta_data, leaf.name()), group.num_rows);
                }
                return reader;
            });
        });
        file.discard();
        return table.finish(info, workers);
    }

    private static long storedBytes(Footer footer, int column) {
        return footer.groups().stream()
                .map(group -> group.columns.get(column).meta_data)
                .mapToLong(chunk -> chunk == null ? 0 : chunk.total_uncompressed_size)
                .sum();
    }

    /** Thrift, the codecs and parquet-java's decoders each have their own exceptions for bytes that make no sense. */
    private static <T> T refusingDamage(String place, Step<T> step) {
        try {
            return step.run();
        } catch (QvdException | UncheckedIOException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new QvdException(
                    "The Parquet file is damaged" + place + ": " + (e instanceof IOException ? e.getMessage() : e)
                            + ". Get it again, or write it again.",
                    e);
        }
    }
}
