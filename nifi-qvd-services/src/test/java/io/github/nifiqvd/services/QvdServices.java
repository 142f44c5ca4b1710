package io.github.nifiqvd.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.QvdLint;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.reporting.InitializationException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.ListRecordSet;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.util.MockComponentLog;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** Enables the reader and the writer, and passes tables through them. Properties are names and values in turn. */
public final class QvdServices {
    public static final ComponentLog LOG = new MockComponentLog("test", QvdServices.class);

    private QvdServices() {}

    /** What a reader gave. */
    public record Read(RecordSchema schema, List<List<Object>> rows) {
        public List<Object> column(int position) {
            return rows.stream().map(row -> row.get(position)).toList();
        }

        public List<String> types() {
            return schema.getDataTypes().stream()
                    .map(type -> type.getFieldType().name())
                    .toList();
        }
    }

    public static <S extends ControllerService> S enable(
            TestRunner runner, String id, S service, String... properties) {
        try {
            runner.addControllerService(id, service);
        } catch (InitializationException e) {
            throw new AssertionError(e);
        }
        for (int i = 0; i < properties.length; i += 2) {
            runner.setProperty(service, properties[i], properties[i + 1]);
        }
        runner.assertValid(service);
        runner.enableControllerService(service);
        return service;
    }

    public static <S extends ControllerService> S enable(S service, String... properties) {
        return enable(TestRunners.newTestRunner(NoOpProcessor.class), "service", service, properties);
    }

    public static Read read(byte[] qvd, String... properties) throws Exception {
        return read(enable(new QvdRecordReader(), properties), qvd);
    }

    public static Read read(RecordReaderFactory service, byte[] content) throws Exception {
        try (RecordReader reader = service.createRecordReader(Map.of(), new ByteArrayInputStream(content), -1, LOG)) {
            List<List<Object>> rows = new ArrayList<>();
            for (Record record = reader.nextRecord(); record != null; record = reader.nextRecord()) {
                rows.add(Arrays.asList(record.getValues()));
            }
            return new Read(reader.getSchema(), rows);
        }
    }

    /** Also checks the result against Qlik's layout. */
    public static byte[] write(RecordSchema schema, List<List<Object>> rows, String... properties) throws Exception {
        byte[] qvd = write(enable(new QvdRecordSetWriter(), properties), schema, rows);
        assertThat(QvdLint.findings(qvd)).isEmpty();
        return qvd;
    }

    public static byte[] write(RecordSetWriterFactory service, RecordSchema schema, List<List<Object>> rows)
            throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RecordSetWriter writer = service.createWriter(LOG, service.getSchema(Map.of(), schema), out, Map.of())) {
            writer.write(new ListRecordSet(
                    schema,
                    rows.stream().map(row -> record(schema, row.toArray())).toList()));
        }
        return out.toByteArray();
    }

    /** A QVD with the one field {@code F}. */
    public static byte[] writeField(RecordFieldType type, List<?> values, String... properties) throws Exception {
        return write(schema("F", type), values.stream().map(QvdServices::row).toList(), properties);
    }

    public static List<Object> row(Object... values) {
        return values == null ? Arrays.asList(new Object[1]) : Arrays.asList(values);
    }

    /** Names and types in turn. */
    public static RecordSchema schema(Object... fields) {
        List<RecordField> list = new ArrayList<>();
        for (int i = 0; i < fields.length; i += 2) {
            DataType type =
                    fields[i + 1] instanceof RecordFieldType plain ? plain.getDataType() : (DataType) fields[i + 1];
            list.add(new RecordField((String) fields[i], type));
        }
        return new SimpleRecordSchema(list);
    }

    public static Record record(RecordSchema schema, Object... values) {
        Map<String, Object> map = new HashMap<>();
        for (int i = 0; i < values.length; i++) {
            map.put(schema.getField(i).getFieldName(), values[i]);
        }
        return new MapRecord(schema, map);
    }

    /** The properties that pin a schema of these fields, which are JSON with single quotes. */
    public static String[] pinned(String fields) {
        String text = "{'type':'record','name':'Pinned','fields':[" + fields + "]}";
        return new String[] {"Schema Access Strategy", "schema-text-property", "Schema Text", text.replace('\'', '"')};
    }
}
