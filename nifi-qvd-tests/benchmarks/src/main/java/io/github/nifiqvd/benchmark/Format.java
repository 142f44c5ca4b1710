package io.github.nifiqvd.benchmark;

import io.github.nifiqvd.services.QvdRecordReader;
import io.github.nifiqvd.services.QvdRecordSetWriter;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.nifi.avro.AvroReader;
import org.apache.nifi.avro.AvroRecordSetWriter;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.util.MockComponentLog;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.jspecify.annotations.Nullable;

/** A pair of record services with their settings. */
record Format(String extension, Map<String, String> readSettings, Map<String, String> writeSettings) {
    static final Format AVRO = new Format("avro", Map.of(), Map.of());
    static final Format QVD = new Format("qvd", Map.of(), Map.of());

    private static final ComponentLog LOG = new MockComponentLog("benchmark", "benchmark");
    private static final int BATCH_CELLS = 600;

    static Format archive(String kind) {
        return new Format(kind, Map.of(), Map.of("Archive Format", kind));
    }

    Format reading(String property, String value) {
        return new Format(extension, Map.of(property, value), writeSettings);
    }

    RecordReaderFactory readers(TestRunner runner) throws Exception {
        return enable(runner, "reader", equals(AVRO) ? new AvroReader() : new QvdRecordReader(), readSettings);
    }

    RecordSetWriterFactory writers(TestRunner runner) throws Exception {
        return enable(
                runner, "writer", equals(AVRO) ? new AvroRecordSetWriter() : new QvdRecordSetWriter(), writeSettings);
    }

    static TestRunner idleRunner() {
        return TestRunners.newTestRunner(NoOpProcessor.class);
    }

    static <T extends ControllerService> T enable(TestRunner runner, String id, T service, Map<String, String> settings)
            throws Exception {
        runner.addControllerService(id, service, settings);
        runner.enableControllerService(service);
        return service;
    }

    /** Records are made in small batches while the stopwatch stands, as plain as a stock reader's. */
    static void write(
            RecordSetWriterFactory writers,
            RecordSchema schema,
            Stream<@Nullable Object[]> rows,
            Path file,
            Stopwatch stopwatch)
            throws Exception {
        List<Record> batch = new ArrayList<>();
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            RecordSetWriter[] writer = new RecordSetWriter[1];
            stopwatch.time(() -> {
                writer[0] = writers.createWriter(LOG, writers.getSchema(Map.of(), schema), out, Map.of());
                writer[0].beginRecordSet();
            });
            for (Iterator<@Nullable Object[]> rest = rows.iterator(); rest.hasNext(); batch.clear()) {
                while (batch.size() * schema.getFieldCount() < BATCH_CELLS && rest.hasNext()) {
                    batch.add(record(schema, rest.next()));
                }
                stopwatch.time(() -> {
                    for (Record record : batch) {
                        writer[0].write(record);
                    }
                });
            }
            stopwatch.time(() -> {
                writer[0].finishRecordSet();
                writer[0].close();
            });
        }
    }

    static void read(RecordReaderFactory readers, Path file, BiConsumer<Record, RecordField[]> action)
            throws Exception {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file));
                RecordReader reader = readers.createRecordReader(Map.of(), in, Files.size(file), LOG)) {
            RecordField[] fields = reader.getSchema().getFields().toArray(RecordField[]::new);

            for (Record record = reader.nextRecord(); record != null; record = reader.nextRecord()) {
                action.accept(record, fields);
            }
        }
    }

    Checksum checksum(Path file) throws Exception {
        Checksum[] sum = {Checksum.NONE};
        read(readers(idleRunner()), file, (record, _) -> sum[0] = sum[0].plus(Checksum.of(record.getValues())));
        return sum[0];
    }

    private static Record record(RecordSchema schema, @Nullable Object[] row) {
        Map<String, @Nullable Object> values = LinkedHashMap.newLinkedHashMap(row.length);
        for (int i = 0; i < row.length; i++) {
            values.put(schema.getField(i).getFieldName(), row[i]);
        }
        return new MapRecord(schema, values);
    }
}
