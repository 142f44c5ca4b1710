package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/**
 * A QVD's rows as records. Bad data is always a {@link MalformedRecordException}, since stock processors retry any
 * other exception for ever.
 */
public final class QvdRecords implements RecordReader {
    private final InputStream in;
    private final Scratch scratch;
    private final RecordSchema schema;
    private final RecordSchema untouched;
    private final RowMap.Names names;
    private final RowValues rows;

    private boolean ended;
    private List<RecordField> checkedFields;
    private boolean renamed;

    /**
     * Reads the header and the symbols, and leaves the rows in the stream.
     *
     * @param pinned null to take the schema from the file
     * @param millisOnly whether a field of finer timestamps is text
     */
    public static QvdRecords open(
            InputStream in,
            ReadOptions options,
            @Nullable RecordSchema pinned,
            boolean millisOnly,
            @Nullable Path scratchFolder)
            throws IOException, MalformedRecordException {
        Scratch scratch = new Scratch(scratchFolder);
        try {
            return new QvdRecords(in, options, pinned, millisOnly, scratch);
        } catch (QvdException | UncheckedIOException e) {
            scratch.close();
            throw malformed(e);
        }
    }

    private QvdRecords(
            InputStream in, ReadOptions options, @Nullable RecordSchema pinned, boolean millisOnly, Scratch scratch) {
        this.in = in;
        this.scratch = scratch;
        QvdReader reader = new QvdReader(in, scratch);
        FieldChoice choice = new FieldChoice(
                reader.header().fields().stream().map(Field::name).toList(), options, pinned);
        Table table = reader.stream(choice.positions());
        List<RecordField> fields = new ArrayList<>();
        List<SymbolValues> converters = new ArrayList<>();
        for (int i = 0; i < table.columns().size(); i++) {
            Column column = table.columns().get(i);
            RecordField given = pinned == null
                    ? null
                    : pinned.getField(choice.names().get(i)).orElseThrow();
            SymbolValues values = new SymbolValues(
                    column, options.decoder(column), given == null ? null : given.getDataType(), millisOnly);
            fields.add(given != null ? given : new RecordField(choice.names().get(i), values.type(), true));
            converters.add(values);
        }
        schema = pinned == null ? new SimpleRecordSchema(fields) : copyOf(pinned);
        untouched = copyOf(schema);
        checkedFields = schema.getFields();
        names = new RowMap.Names(choice.names());
        rows = new RowValues(table, fields, converters, scratch);
    }

    /** Processors that rename or remove a field change the schema in place, and a pinned one is shared. */
    private static RecordSchema copyOf(RecordSchema original) {
        SimpleRecordSchema copy = original.getSchemaText().isPresent()
                ? new SimpleRecordSchema(
                        original.getFields(),
                        original.getSchemaText().get(),
                        original.getSchemaFormat().orElse(null),
                        original.getIdentifier())
                : new SimpleRecordSchema(original.getFields(), original.getIdentifier());
        original.getSchemaName().ifPresent(copy::setSchemaName);
        original.getSchemaNamespace().ifPresent(copy::setSchemaNamespace);
        return copy;
    }

    /** Values always have the schema's types, and a pinned schema's unknown fields are never decoded. */
    @Override
    public @Nullable Record nextRecord(boolean coerceTypes, boolean dropUnknownFields)
            throws IOException, MalformedRecordException {
        try {
            @Nullable Object[] values = ended ? null : rows.next();
            if (values == null) {
                // Some processors never close a reader.
                end();
                return null;
            }
            // A class of ours would cross NiFi's service boundary in a reflective proxy.
            return new MapRecord(schemaOfNextRecord(), new RowMap(names, values));
        } catch (QvdException | UncheckedIOException e) {
            throw malformed(e);
        }
    }

    /**
     * Renaming a record's field renames it in the schema too, where the records that follow would not find their values.
     * From then on, each gets a schema of its own.
     */
    @SuppressWarnings("ReferenceEquality")
    private RecordSchema schemaOfNextRecord() {
        if (schema.getFields() != checkedFields) {
            checkedFields = schema.getFields();
            renamed |= !untouched.getFieldNames().containsAll(schema.getFieldNames());
        }
        return renamed ? copyOf(untouched) : schema;
    }

    private static MalformedRecordException malformed(RuntimeException e) throws IOException {
        if (e instanceof UncheckedIOException unchecked) {
            throw unchecked.getCause();
        }
        return new MalformedRecordException(e.getMessage(), e);
    }

    @Override
    public RecordSchema getSchema() {
        return schema;
    }

    private void end() {
        ended = true;
        scratch.close();
    }

    @Override
    public void close() throws IOException {
        end();
        in.close();
    }
}
