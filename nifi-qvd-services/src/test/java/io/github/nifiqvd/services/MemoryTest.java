package io.github.nifiqvd.services;

import static io.github.nifiqvd.services.QvdServices.LOG;
import static io.github.nifiqvd.services.QvdServices.enable;
import static io.github.nifiqvd.services.QvdServices.record;
import static io.github.nifiqvd.services.QvdServices.schema;
import static org.apache.nifi.serialization.record.RecordFieldType.DOUBLE;
import static org.apache.nifi.serialization.record.RecordFieldType.INT;
import static org.apache.nifi.serialization.record.RecordFieldType.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.SmallHeap;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.nifi.processors.standard.PartitionRecord;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;

class MemoryTest {

    private static final int PARTITIONS = 2000;
    private static final RecordSchema SCHEMA = schema(IntStream.range(0, 12)
            .boxed()
            .flatMap(i -> Stream.of("f" + i, List.of(INT, DOUBLE, STRING).get(i % 3)))
            .toArray());

    @Test
    void twoThousandOpenWritersShareTheHeap() throws Exception {
        SmallHeap.run(512, Partitions.class);
    }

    @Test
    void aTableLargerThanTheHeapIsWrittenAndReadAndLeavesNoScratchFile() throws Exception {
        SmallHeap.run(64, LargeTable.class);
    }

    static final class Partitions {
        public static void main(String[] none) throws Exception {
            ByteArrayOutputStream qvd = new ByteArrayOutputStream();
            write(enable(new QvdRecordSetWriter()), 100 * PARTITIONS, qvd);
            TestRunner runner = TestRunners.newTestRunner(new PartitionRecord());
            QvdRecordReader reader = enable(runner, "reader", new QvdRecordReader());
            enable(runner, "writer", new QvdRecordSetWriter());
            runner.getProcessor()
                    .getPropertyDescriptors()
                    .forEach(property -> runner.setProperty(
                            property,
                            property.getControllerServiceDefinition() == RecordReaderFactory.class
                                    ? "reader"
                                    : "writer"));
            runner.setProperty("key", "/f0");
            runner.enqueue(qvd.toByteArray());
            runner.run();

            runner.assertTransferCount("success", PARTITIONS);
            for (MockFlowFile partition : runner.getFlowFilesForRelationship("success")) {
                int key = Integer.parseInt(partition.getAttribute("key"));
                assertRows(
                        reader,
                        partition.getContentStream(),
                        IntStream.range(0, 100).map(i -> key + i * PARTITIONS));
            }
        }
    }

    static final class LargeTable {
        public static void main(String[] none) throws Exception {
            Path folder = Files.createTempDirectory(Path.of("target"), "scratch");
            String[] scratch = {"Scratch Directory", folder.toString()};
            Path qvd = folder.resolve("large.qvd");
            write(enable(new QvdRecordSetWriter(), scratch), 1_000_000, Files.newOutputStream(qvd));

            assertThat(Files.size(qvd)).isGreaterThan(Runtime.getRuntime().maxMemory());
            assertRows(
                    enable(new QvdRecordReader(), scratch), Files.newInputStream(qvd), IntStream.range(0, 1_000_000));
            try (InputStream in = Files.newInputStream(qvd)) {
                RecordReader neverClosed =
                        enable(new QvdRecordReader(), scratch).createRecordReader(Map.of(), in, -1, LOG);
                assertThat(neverClosed.nextRecord().getValue("f2")).isEqualTo("order 0");
            }
            Files.delete(qvd);
            assertThat(folder).isEmptyDirectory();
            Files.delete(folder);
        }
    }

    private static Object[] values(int row) {
        int scattered = (int) (row * 7919L % 1_000_003);
        return new Object[] {
            row % PARTITIONS,
            row + 0.5,
            "order " + scattered,
            row,
            scattered % 5000 / 4.0,
            "city " + row % 199,
            scattered,
            row % 3 == 0 ? null : 0.25,
            "the reference of " + row,
            row % 7,
            scattered + 0.125,
            row % 21 == 0 ? "note" : null
        };
    }

    private static void write(QvdRecordSetWriter service, int rows, OutputStream out) throws Exception {
        try (RecordSetWriter writer = service.createWriter(LOG, SCHEMA, out, Map.of())) {
            for (int row = 0; row < rows; row++) {
                writer.write(record(SCHEMA, values(row)));
            }
        }
    }

    /** Some partitions have only whole numbers in a field of doubles, so numbers are compared by value. */
    private static void assertRows(QvdRecordReader service, InputStream qvd, IntStream rows) throws Exception {
        try (RecordReader reader = service.createRecordReader(Map.of(), qvd, -1, LOG)) {
            for (int row : rows.toArray()) {
                Object[] actual = reader.nextRecord().getValues();
                Object[] expected = values(row);
                for (int i = 0; i < expected.length; i++) {
                    boolean same = expected[i] instanceof Number number
                            ? actual[i] instanceof Number read && read.doubleValue() == number.doubleValue()
                            : Objects.equals(expected[i], actual[i]);
                    if (!same) {
                        assertThat(actual).isEqualTo(expected);
                    }
                }
            }
            assertThat(reader.nextRecord()).isNull();
        }
    }
}
