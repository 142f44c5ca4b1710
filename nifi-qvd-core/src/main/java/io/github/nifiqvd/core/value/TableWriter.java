package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a table from values, either a row of objects at a time or column by column through {@link #field}. */
public final class TableWriter {
    private final FieldWriter[] fields;
    private final JavaValues values = new JavaValues();
    private final WaitingTexts waiting;
    private int rows;

    /**
     * @param names distinct, as {@link NameRules} makes them
     * @param declared the source's types, which only set the format of a field that gets no value
     */
    public TableWriter(List<String> names, List<ValueType> declared, WriteOptions options, Scratch scratch) {
        if (names.size() > Limits.FIELDS) {
            throw QvdException.of(
                    "The table has %,d fields, more than the limit of %,d. Split it.", names.size(), Limits.FIELDS);
        }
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
                    fields.length,
                    scratch);
        }
        waiting = new WaitingTexts(fields);
    }

    /** Different fields may be written by different threads. */
    public FieldWriter field(int position) {
        return fields[position];
    }

    /** Gives the next row a value. Every field needs exactly one before the row is ended. */
    public void set(int position, @Nullable Object value) {
        if (!(value instanceof String text && waiting.add(position, text))) {
            FieldWriter field = fields[position];
            field.append(values.intern(value, field));
        }
    }

    public boolean isSet(int position) {
        return waiting.has(position) || fields[position].column().rowCount() > rows;
    }

    /** If this fails, the row has not been ended. */
    public void endRow() {
        waiting.flush();
        rows++;
    }

    /** Takes back a row that was not ended, as when a value was refused. The fields may still know its values. */
    public void dropRow() {
        waiting.clear();
        for (int position = 0; position < fields.length; position++) {
            if (isSet(position)) {
                fields[position].column().removeLast();
            }
        }
    }

    /** Adds the first {@code count} objects to one field. Different fields may be filled by different threads. */
    public void addAll(int position, @Nullable Object[] objects, int count) {
        FieldWriter field = fields[position];
        JavaValues own = new JavaValues();
        for (int row = 0; row < count; row++) {
            field.append(own.intern(objects[row], field));
        }
    }

    /** Every field must have had the same number of rows. */
    public Table finish(TableInfo info) {
        return finish(info, Workers.ONE);
    }

    public Table finish(TableInfo info, Workers workers) {

        return Table.of(
                info,
                Stream.of(fields).map(FieldWriter::finish).toList(),
                Stream.of(fields).map(FieldWriter::column).toList(),
                workers);
    }
}
