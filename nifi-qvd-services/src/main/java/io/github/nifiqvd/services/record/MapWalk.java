package io.github.nifiqvd.services.record;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the map inside a plain record, which is quicker than asking the record for each field. Records of one
 * reader give the same name objects in the same order, so a name is looked up only when that changes.
 */
final class MapWalk implements BiConsumer<String, @Nullable Object> {
    private final Object2IntOpenHashMap<String> positions = new Object2IntOpenHashMap<>();
    private final @Nullable String[] lastNames;
    private final int[] lastPositions;
    private final ObjIntConsumer<@Nullable Object> action;
    private final boolean wantedArePlain;

    private List<RecordField> lastFields = List.of();
    private boolean nullIsNull;
    private int turn;
    private int skipped;

    /** @param wanted by position; null where a value is not wanted */
    MapWalk(List<@Nullable RecordField> wanted, ObjIntConsumer<@Nullable Object> action) {
        this.action = action;
        positions.defaultReturnValue(-1);
        for (int position = 0; position < wanted.size(); position++) {
            RecordField field = wanted.get(position);
            if (field != null) {
                positions.put(field.getFieldName(), position);
            }
        }
        wantedArePlain = arePlain(wanted);
        lastNames = new String[2 * wanted.size()];
        lastPositions = new int[lastNames.length];
        Arrays.fill(lastPositions, -1);
    }

    /** Returns how many values it gave. The caller must ask the record for the others. */
    @SuppressWarnings("ReferenceEquality")
    int walk(Record record) {
        Map<String, Object> values = record.getClass() == MapRecord.class ? record.toMap() : null;
        if (values == null || values.size() > lastNames.length) {
            return 0;
        }
        // A schema gets a new list whenever it changes.
        List<RecordField> fields = record.getSchema().getFields();
        if (fields != lastFields) {
            lastFields = fields;
            nullIsNull = wantedArePlain && arePlain(fields);
        }
        turn = 0;
        skipped = 0;
        values.forEach(this);
        return turn - skipped;
    }

    /** Only the record knows what stands in for a null in a field with an alias or a default. */
    private static boolean arePlain(List<? extends @Nullable RecordField> fields) {
        for (RecordField field : fields) {
            if (field != null
                    && (field.getDefaultValue() != null || !field.getAliases().isEmpty())) {
                return false;
            }
        }
        return true;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void accept(String name, @Nullable Object value) {
        int at = turn++;
        if (name != lastNames[at]) {
            lastNames[at] = name;
            lastPositions[at] = positions.getInt(name);
        }
        if (lastPositions[at] >= 0 && (nullIsNull || value != null)) {
            action.accept(value, lastPositions[at]);
        } else {
            skipped++;
        }
    }
}
