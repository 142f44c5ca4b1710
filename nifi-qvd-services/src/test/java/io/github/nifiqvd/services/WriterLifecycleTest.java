package io.github.nifiqvd.services;

import static io.github.nifiqvd.services.QvdServices.LOG;
import static io.github.nifiqvd.services.QvdServices.enable;
import static io.github.nifiqvd.services.QvdServices.read;
import static io.github.nifiqvd.services.QvdServices.record;
import static io.github.nifiqvd.services.QvdServices.row;
import static io.github.nifiqvd.services.QvdServices.schema;
import static org.apache.nifi.serialization.record.RecordFieldType.INT;
import static org.apache.nifi.serialization.record.RecordFieldType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.storage.Scratch;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The orders in which processors call a writer. */
class WriterLifecycleTest {
    private static final RecordSchema SCHEMA = schema("id", INT, "name", STRING);

    private int closes;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream() {
        @Override
        public void close() {
            closes++;
        }
    };
    private final QvdRecordSetWriter service = enable(new QvdRecordSetWriter());
    private final RecordSetWriter writer = service.createWriter(LOG, SCHEMA, out, Map.of());

    @Test
    void insideASetNothingIsEmittedBeforeItsEnd() throws Exception {
        writer.beginRecordSet();
        writer.write(record(SCHEMA, 1, "a"));
        writer.flush();
        assertThat(out.size()).isZero();

        writer.write(record(SCHEMA, 2, "b"));
        assertThat(writer.finishRecordSet().getRecordCount()).isEqualTo(2);
        assertThat(closes).isZero();
        assertThat(read(out.toByteArray()).column(0)).containsExactly(1, 2);
    }

    @Test
    void outsideASetEachFlushEmitsAWholeQvd() throws Exception {
        writer.write(record(SCHEMA, 1, "a"));
        writer.flush();
        assertThat(read(out.toByteArray()).rows()).containsExactly(row(1, "a"));

        out.reset();
        writer.write(record(SCHEMA, 2, "b"));
        writer.close();
        assertThat(read(out.toByteArray()).rows()).containsExactly(row(2, "b"));
    }

    @Test
    void flushingAndClosingAgainAddNothing() throws Exception {
        writer.beginRecordSet();
        writer.write(record(SCHEMA, 1, "a"));
        writer.finishRecordSet();
        int size = out.size();

        writer.flush();
        writer.close();
        writer.flush();
        writer.close();

        assertThat(out.size()).isEqualTo(size);
        assertThat(closes).isOne();
    }

    @Test
    void anUnfinishedSetIsDropped() throws Exception {
        writer.beginRecordSet();
        writer.write(record(SCHEMA, 1, "a"));
        writer.close();

        assertThat(out.size()).isZero();
        assertThat(closes).isOne();
    }

    @Test
    void aRefusedRecordFailsItsOwnWriteAndLeavesNoTrace() throws Exception {
        writer.beginRecordSet();
        writer.write(record(SCHEMA, 1, "a"));
        assertThatIOException()
                .isThrownBy(() -> writer.write(record(SCHEMA, 2, "b\0")))
                .withMessageContaining("Field 'name' in row 2 holds a NUL");
        writer.write(record(SCHEMA, 3, "c"));
        writer.finishRecordSet();

        assertThat(QvdLint.findings(out.toByteArray())).isEmpty();
        assertThat(read(out.toByteArray()).rows()).containsExactly(row(1, "a"), row(3, "c"));
    }

    @Test
    void aNullGivesWayToTheDefaultOrAliasOfTheRecordsOwnSchema() throws Exception {
        RecordSchema own = new SimpleRecordSchema(List.of(
                new RecordField("id", INT.getDataType(), (Object) 7),
                new RecordField("name", STRING.getDataType(), Set.of("label"))));
        Map<String, Object> values = new HashMap<>();
        values.put("id", null);
        values.put("name", null);
        values.put("label", "b");
        writer.write(record(SCHEMA, null, null));
        writer.write(new MapRecord(own, values));
        writer.write(record(SCHEMA, null, "c"));
        writer.close();

        assertThat(read(out.toByteArray()).rows()).containsExactly(row(null, null), row(7, "b"), row(null, "c"));
    }

    @Test
    void onceTheScratchFolderHasFailedNothingIsEmitted(@TempDir Path folder) throws Exception {
        RecordSetWriter spilling = enable(new QvdRecordSetWriter(), "Scratch Directory", folder.toString())
                .createWriter(LOG, SCHEMA, out, Map.of());
        spilling.beginRecordSet();
        Files.delete(folder);
        try (Scratch others = new Scratch(null)) {
            for (long bytes = 1L << 40; bytes > 0; bytes /= 2) {
                others.reserve(bytes);
                others.reserve(bytes);
            }
            assertThatIOException()
                    .isThrownBy(() -> spilling.write(record(SCHEMA, 1, "a".repeat(9_000_000))))
                    .withMessageContaining("Scratch Directory");
        }
        Files.createDirectory(folder);

        assertThatIOException().isThrownBy(() -> spilling.write(record(SCHEMA, 2, "b")));
        assertThatIOException().isThrownBy(spilling::finishRecordSet);
        assertThat(out.size()).isZero();
    }

    @Test
    void onceTheHeapHasFailedInARecordNothingIsEmitted() throws Exception {
        Object tooLarge = new Object() {
            @Override
            public String toString() {
                throw new OutOfMemoryError("Java heap space");
            }
        };
        writer.beginRecordSet();
        assertThatThrownBy(() -> writer.write(record(SCHEMA, 1, tooLarge))).isInstanceOf(OutOfMemoryError.class);

        assertThatIOException()
                .isThrownBy(() -> writer.write(record(SCHEMA, 2, "b")))
                .withMessageContaining("Java heap space");
        assertThatIOException().isThrownBy(writer::finishRecordSet);
        assertThat(out.size()).isZero();
    }

    @Test
    void namesThatNoHeaderCanHoldFailTheFirstWrite() {
        RecordSchema bell = schema("a\u0007", INT);
        RecordSetWriter field = service.createWriter(LOG, bell, out, Map.of());
        RecordSetWriter table = service.createWriter(LOG, SCHEMA, out, Map.of("filename", "a\u0007"));

        assertThatIOException().isThrownBy(() -> field.write(record(bell, 1))).withMessageContaining("U+0007");
        assertThatIOException()
                .isThrownBy(() -> table.write(record(SCHEMA, 1, "a")))
                .withMessageContaining("U+0007");
    }

    @Test
    void aValueMayBeChangedOnceItIsWritten() throws Exception {
        RecordSchema schema = schema("time", RecordFieldType.TIMESTAMP, "text", STRING);
        Timestamp reused = new Timestamp(0);
        try (RecordSetWriter times = service.createWriter(LOG, schema, out, Map.of())) {
            for (int i = 0; i < 5000; i++) {
                reused.setTime(i * 1000L);
                times.write(record(schema, reused, "a"));
            }
            assertThatIOException()
                    .isThrownBy(() -> times.write(record(schema, reused, "\0")))
                    .withMessageContaining("in row 5001");
        }

        assertThat(read(out.toByteArray()).column(0))
                .isEqualTo(LongStream.range(0, 5000)
                        .mapToObj(i -> new Timestamp(i * 1000))
                        .toList());
    }

    @Test
    void withNeitherSchemaNorVariablesTheFirstRecordDecides() throws Exception {
        try (RecordSetWriter bare = service.createWriter(LOG, null, out, (Map<String, String>) null)) {
            bare.write(record(SCHEMA, 1, "a"));
        }

        assertThat(read(out.toByteArray()).schema()).isEqualTo(SCHEMA);
    }
}
