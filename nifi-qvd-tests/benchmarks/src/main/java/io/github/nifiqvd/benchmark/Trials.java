package io.github.nifiqvd.benchmark;

import io.github.nifiqvd.processors.ConvertParquetToQvd;
import io.github.nifiqvd.processors.ConvertQvdToParquet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.nifi.processors.standard.ConvertRecord;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** Reading, writing and converting. */
final class Trials {
    private Trials() {}

    @FunctionalInterface
    interface Timed {
        void run(Stopwatch stopwatch) throws Exception;
    }

    static Trial of(Timed timed, Stopwatch.Work check) {
        return new Trial() {
            @Override
            public void run(Stopwatch stopwatch) throws Exception {
                timed.run(stopwatch);
            }

            @Override
            public void check() throws Exception {
                check.run();
            }
        };
    }

    /** Modes that give other values than were written are checked by their number of values. */
    static Trial read(Shape shape, Content content, Format format, int times) throws Exception {
        Path file = Inputs.records(shape, content, format);
        RecordReaderFactory readers = format.readers(Format.idleRunner());
        long[] values = {0};
        return of(
                stopwatch -> stopwatch.time(() -> {
                    for (int i = 0; i < times; i++) {
                        values[0] = countValues(readers, file);
                    }
                }),
                () -> {
                    String fields = format.readSettings().get("Fields");
                    List<String> names = shape.schema().getFieldNames();
                    int[] chosen = (fields == null ? names : List.of(fields.split(",")))
                            .stream().mapToInt(names::indexOf).toArray();
                    Supplier<Stream<@Nullable Object[]>> expected = () -> content.rows(shape)
                            .map(row ->
                                    IntStream.of(chosen).mapToObj(i -> row[i]).toArray());
                    new Checksum(values[0], 0)
                            .require(new Checksum(
                                    expected.get().mapToLong(Trials::present).sum(), 0));
                    if (!format.readSettings().containsKey("Value Mode")) {
                        format.checksum(file).require(Checksum.of(expected.get()));
                    }
                });
    }

    static Trial write(Shape shape, Content content, Format format, int times) throws Exception {
        Path file = Inputs.output("written." + format.extension());
        RecordSetWriterFactory writers = format.writers(Format.idleRunner());
        RecordSchema schema = shape.schema();
        return of(
                stopwatch -> {
                    for (int i = 0; i < times; i++) {
                        Files.deleteIfExists(file);
                        Format.write(writers, schema, content.rows(shape), file, stopwatch);
                    }
                },
                () -> format.checksum(file).require(Checksum.of(content.rows(shape))));
    }

    /** Real files, against the same records as Avro. */
    static Trial readFolder(Path folder, Format format) throws Exception {
        Format qvd = Format.QVD.reading("Field Name Expression", "f${field.index}");
        RecordReaderFactory qvdReaders = qvd.readers(Format.idleRunner());
        List<Path> originals;
        try (Stream<Path> all = Files.walk(folder)) {
            originals = all.filter(file -> file.toString().endsWith(".qvd"))
                    .sorted(Comparator.comparingLong(file -> -file.toFile().length()))
                    .limit(10)
                    .toList();
        }
        List<Path> files = new ArrayList<>();
        for (Path original : originals) {
            files.add(
                    format.equals(Format.QVD)
                            ? original
                            : Inputs.file("real-" + files.size() + ".avro", file -> {
                                ProcessorRun convert = new ProcessorRun(
                                        new ConvertRecord(),
                                        Map.of("Record Reader", "reader", "Record Writer", "writer"));
                                qvd.readers(convert.runner());
                                format.writers(convert.runner());
                                convert.run(original, file, new Stopwatch());
                            }));
        }
        RecordReaderFactory readers = format.readers(Format.idleRunner());
        long[] values = new long[files.size()];
        return of(
                stopwatch -> stopwatch.time(() -> {
                    for (int i = 0; i < values.length; i++) {
                        values[i] = countValues(readers, files.get(i));
                    }
                }),
                () -> {
                    for (int i = 0; i < values.length; i++) {
                        new Checksum(values[i], 0).require(new Checksum(countValues(qvdReaders, originals.get(i)), 0));
                    }
                });
    }

    static Trial toParquet(Shape shape) throws Exception {
        Path input = Inputs.records(shape, Content.TABLE, Format.QVD);
        Path output = Inputs.output("converted.parquet");
        ProcessorRun convert = new ProcessorRun(new ConvertQvdToParquet(), Map.of());
        return of(
                stopwatch -> convert.run(input, output, stopwatch),
                () -> DuckDb.checksum(output).require(Checksum.of(Content.TABLE.rows(shape))));
    }

    static Trial fromParquet(Shape shape) throws Exception {
        Path input = Inputs.parquet(shape, Content.TABLE);
        Path output = Inputs.output("converted.qvd");
        ProcessorRun convert = new ProcessorRun(new ConvertParquetToQvd(), Map.of());
        return of(
                stopwatch -> convert.run(input, output, stopwatch),
                () -> Format.QVD.checksum(output).require(Checksum.of(Content.TABLE.rows(shape))));
    }

    /** Asks each record for each of its values by name, as processors do. */
    private static long countValues(RecordReaderFactory readers, Path file) throws Exception {
        long[] values = {0};
        Format.read(readers, file, (record, fields) -> {
            for (RecordField field : fields) {
                values[0] += record.getValue(field) == null ? 0 : 1;
            }
        });
        return values[0];
    }

    private static int present(@Nullable Object[] row) {
        int present = 0;
        for (Object cell : row) {
            present += cell == null ? 0 : 1;
        }
        return present;
    }
}
