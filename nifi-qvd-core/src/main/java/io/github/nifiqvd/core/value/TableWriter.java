package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a table from values, either a row of objects at a time or column by column through {@link #field}. */
public final class TableWriter {
    /** Rows are encoded this many at a time, field by field, so that their look-ups wait for memory together. */
    private static final int BATCH = 32;

    /** A batch may have this much text for each value, and takes about so many bytes with it. */
    private static final int CHARACTERS_PER_VALUE = 16;

    private static final int BYTES_PER_VALUE = 64;

    private final List<@Nullable Object[]> waiting = new ArrayList<>();
    private final int batchSize;
    private long waitingCharacters;
    private final FieldWriter[] fields;
    private final JavaValues values = new JavaValues();

    /**
     * @param names distinct, as {@link NameRules} makes them
     * @param declared the source's types, which only set the format of a field that gets no value
     */
    public TableWriter(List<String> names, List<ValueType> declared, WriteOptions options, Scratch scratch) {
        if (names.size() > Limits.FIELDS) {
            throw QvdException.of(
                    "The table has %,d fields, more than the limit of %,d. Split it.", names.size(), Limits.FIELDS);
        }
        batchSize = scratch.reserve((long) BATCH * names.size() * BYTES_PER_VALUE) ? BATCH : 1;
        TextRules rules = options.textRules();
        Set<Integer> textFields = new HashSet<>();
        if (rules != null) {
            rules.textFields().forEach(name -> textFields.add(FieldList.position(name, names)));
        }
        fields = new FieldWriter[names.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = new FieldWriter(
                    names.get(i),
                    declared.get(i),
                    options,
                    textFields.contains(i) ? null : rules,
                    scratch,
                    waiting::size);
        }
    }

    /** Different fields may be written by different threads. */
    public FieldWriter field(int position) {
        return fields[position];
    }

    /** Adds the whole row or, if a value is refused, none of it. The array becomes the table's. */
    public void addRow(@Nullable Object[] row) {

        for (int i = 0; i < fields.length; i++) {
            row[i] = values.prepare(row[i], fields[i]);
            waitingCharacters += JavaValues.textLength(row[i]);
        }
        waiting.add(row);
        if (waiting.size() == batchSize || waitingCharacters > (long) BATCH * fields.length * CHARACTERS_PER_VALUE) {
            encodeWaitingRows();
        }
    }

    private void encodeWaitingRows() {
        for (int i = 0; i < fields.length; i++) {
            FieldWriter field = fields[i];
            for (int row = 0; row < waiting.size(); row++) {
                JavaValues.prefetch(waiting.get(row)[i], field.column());
            }
            for (int row = 0; row < waiting.size(); row++) {
                field.append(values.intern(waiting.get(row)[i], field));
            }
        }
        waiting.clear();
        waitingCharacters = 0;
    }

    /** Adds any Java or JDBC object to one field. For one thread. */
    public void add(int position, @Nullable Object value) {
        FieldWriter field = fields[position];
        field.append(values.intern(values.prepare(value, field), field));
    }

    /** Adds the first {@code count} objects to one field. Different fields may be filled by different threads. */
    public void addAll(int position, @Nullable Object[] objects, int count) {
        FieldWriter field = fields[position];
        JavaValues own = new JavaValues();
        for (int start = 0; start < count; start += BATCH) {
            int end = Math.min(count, start + BATCH);
            for (int row = start; row < end; row++) {
                JavaValues.prefetch(objects[row], field.column());
            }
            for (int row = start; row < end; row++) {
                field.append(own.intern(own.prepare(objects[row], field), field));
            }
        }
    }

    /** Every field must have had the same number of rows. */
    public Table finish(TableInfo info) {
        return finish(info, Workers.ONE);
    }

    public Table finish(TableInfo info, Workers workers) {
        encodeWaitingRows();
        return Table.of(
                info,
                Stream.of(fields).map(FieldWriter::finish).toList(),
                Stream.of(fields).map(FieldWriter::column).toList(),
                workers);
    }
}
