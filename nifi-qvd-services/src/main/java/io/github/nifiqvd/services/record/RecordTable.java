package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.value.NameRules;
import io.github.nifiqvd.core.value.TableWriter;
import io.github.nifiqvd.core.value.WriteOptions;
import java.io.IOException;
import java.util.List;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** Collects records into a table. A value that a QVD cannot hold is a {@code QvdException}, and its row is left out. */
public final class RecordTable {
    private final LeafField[] leaves;
    private final TableWriter table;
    private final MapWalk walk;

    RecordTable(RecordSchema schema, boolean pinned, NameRules names, WriteOptions options, Scratch scratch) {
        List<LeafField> fields = LeafField.of(schema, pinned);
        leaves = fields.toArray(LeafField[]::new);
        table = new TableWriter(
                names.apply(fields.stream().map(LeafField::name).toList()),
                fields.stream().map(LeafField::valueType).toList(),
                options,
                scratch);
        walk = new MapWalk(fields.stream().map(LeafField::topField).toList(), this::set);
    }

    /** All the records of any reader, stored as the QVD writer would by default. */
    public static Table read(RecordReader reader, TableInfo info, Scratch scratch, Workers workers)
            throws IOException, MalformedRecordException {
        RecordTable table = new RecordTable(reader.getSchema(), false, NameRules.KEEP, WriteOptions.DEFAULT, scratch);
        for (Record record = reader.nextRecord(); record != null; record = reader.nextRecord()) {
            table.add(record);
        }
        return table.finish(info, workers);
    }

    void add(Record record) {
        try {
            if (walk.walk(record) < leaves.length) {
                askForTheRest(record);
            }
            table.endRow();
        } catch (RuntimeException e) {
            table.dropRow();
            throw e;
        }
    }

    private void askForTheRest(Record record) {
        for (int i = 0; i < leaves.length; i++) {
            if (!table.isSet(i)) {
                set(leaves[i].read(record, table.field(i)), i);
            }
        }
    }

    private void set(@Nullable Object value, int position) {
        table.set(position, leaves[position].storable(value, table.field(position)));
    }

    Table finish(TableInfo info, Workers workers) {
        return table.finish(info, workers);
    }
}
