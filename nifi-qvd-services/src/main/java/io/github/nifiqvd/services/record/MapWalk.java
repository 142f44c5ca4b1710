package io.github.nifiqvd.services.record;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the map inside a plain record, which is quicker than asking the record for each field. Records of one
 * reader give the same name objects in the same order, so a name is looked up only when that changes.
 */
final class MapWalk implements BiConsumer<String, @Nullable Object> {
    private final Object2IntOpenHashMap<String> positions = new Object2IntOpenHashMap<>();
    private final @Nullable String[] lastNames;
    private final int[] lastPositions;
    private final ObjIntConsumer<Object> action;
    private int turn;

    /** @param names by position; null where a value is not wanted */
    MapWalk(List<@Nullable String> names, ObjIntConsumer<Object> action) {
        this.action = action;
        positions.defaultReturnValue(-1);
        for (int position = 0; position < names.size(); position++) {
            if (names.get(position) != null) {
                positions.put(names.get(position), position);
            }
        }
        lastNames = new String[2 * names.size()];
        lastPositions = new int[lastNames.length];
        Arrays.fill(lastPositions, -1);
    }

    /** Only the record knows about aliases and defaults, so the caller must ask it for each value that is left out. */
    void walk(Record record) {
        if (record.getClass() == MapRecord.class) {
            Map<String, Object> values = record.toMap();
            turn = 0;
            if (values.size() <= lastNames.length) {
                values.forEach(this);
            }
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void accept(String name, @Nullable Object value) {
        int at = turn++;
        if (name != lastNames[at]) {
            lastNames[at] = name;
            lastPositions[at] = positions.getInt(name);
        }
        if (value != null && lastPositions[at] >= 0) {
            action.accept(value, lastPositions[at]);
        }
    }
}
