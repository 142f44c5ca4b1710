package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.FieldList;
import io.github.nifiqvd.core.value.StoredKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The fields that the target has after the merge: the stored ones, and then the new ones. */
final class TargetFields {
    /** On a field that a partial read added, until a full read has filled it in. This is stored data. */
    static final String UNFILLED = "NifiUnfilled_1";
    /** Then the count of fields before it, on a field whose addition left stored rows without it. This is stored data. */
    private static final String LATE = "NifiLate_1_";

    private static final Pattern LATE_TAG = Pattern.compile(LATE + "[0-9]{1,9}");

    private final List<Field> fields = new ArrayList<>();
    private final List<StoredKind> kinds = new ArrayList<>();
    private final Set<String> unfilled = new HashSet<>();
    private final Map<String, Integer> fieldsBefore = new HashMap<>();
    private final int storedCount;
    private final int[] sources;

    /** The sources are the positions of the change set's fields that may be stored. */
    TargetFields(List<Table> history, Sheet changes, int[] offered, SchemaChange policy, Scratch scratch) {
        Map<String, Column> stored = new LinkedHashMap<>();
        for (Table part : history) {
            Set<String> seen = new HashSet<>();
            for (Column column : part.columns()) {
                if (!seen.add(column.field().name())) {
                    throw QvdException.of(
                            "the stored table has two fields named '%s'. Write it again with different names.",
                            column.field().name());
                }
                stored.merge(
                        column.field().name(), column, (a, b) -> a.symbols().count() > 0 ? a : b);
                if (column.field().tags().contains(UNFILLED)) {
                    unfilled.add(column.field().name());
                }
                column.field().tags().stream()
                        .filter(LATE_TAG.asMatchPredicate())
                        .forEach(tag ->
                                fieldsBefore.put(column.field().name(), Integer.valueOf(tag.substring(LATE.length()))));
            }
        }
        stored.values().forEach(column -> add(column.field(), StoredKind.of(column, scratch)));
        storedCount = fields.size();

        List<String> names = changes.names();
        IntArrayList positions = new IntArrayList(
                match(names(), IntStream.of(offered).mapToObj(names::get).toList()));
        positions.replaceAll((int position) -> position < 0 ? position : offered[position]);
        for (int position : offered) {
            if (!positions.contains(position)) {
                Column column = changes.column(position);
                positions.add(position);
                add(column.field(), StoredKind.of(column, scratch));
            }
        }
        sources = positions.toIntArray();
        if (storedCount > 0 && changes.columnCount() > 0) {
            enforce(policy);
        }
    }

    /** Exact names pair off first, and then those that differ only in case and leave no doubt. -1 is no match. */
    private static int[] match(List<String> stored, List<String> arriving) {
        List<String> storedLeft = new ArrayList<>(stored);
        List<String> arrivingLeft = new ArrayList<>(arriving);
        storedLeft.removeAll(new HashSet<>(arriving));
        arrivingLeft.removeAll(new HashSet<>(stored));
        return stored.stream()
                .mapToInt(name -> {
                    int near = storedLeft.contains(name) ? FieldList.position(name, arrivingLeft) : -1;
                    boolean mutual = near >= 0 && FieldList.position(arrivingLeft.get(near), storedLeft) >= 0;
                    return arriving.indexOf(mutual ? arrivingLeft.get(near) : name);
                })
                .toArray();
    }

    private void add(Field field, StoredKind kind) {
        fields.add(field);
        kinds.add(kind);
    }

    private void enforce(SchemaChange policy) {
        List<String> missing = IntStream.range(0, storedCount)
                .filter(this::isMissing)
                .mapToObj(i -> fields.get(i).name())
                .toList();
        if (!missing.isEmpty() && policy != SchemaChange.UNION) {
            throw QvdException.of(
                    "the change set lacks the stored fields %s%s. Supply them, or set Schema Change to Union.",
                    missing, added().isEmpty() ? "" : ", and has the new fields " + added());
        }
        if (!added().isEmpty() && policy == SchemaChange.FAIL) {
            throw QvdException.of(
                    "the change set has the new fields %s. Leave them out, or set Schema Change to Add Fields.",
                    added());
        }
    }

    int count() {
        return fields.size();
    }

    List<Field> fields() {
        return fields;
    }

    List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** The new fields of a target that existed. */
    List<String> added() {
        return storedCount == 0 ? List.of() : names().subList(storedCount, count());
    }

    StoredKind kind(int field) {
        return kinds.get(field);
    }

    /** Where each field is in the change set, or -1. */
    int[] sources() {
        return sources.clone();
    }

    /** The field that this column of the change set goes to, or -1. */
    int fieldOf(int source) {
        return IntArrayList.wrap(sources).indexOf(source);
    }

    boolean isMissing(int field) {
        return sources[field] < 0;
    }

    boolean isNew(int field) {
        return field >= storedCount;
    }

    /** Whether stored rows may lack the source's values for it. */
    boolean isUnfilled(int field) {
        return isNew(field) || unfilled.contains(fields.get(field).name());
    }

    /** Whether the change set brings values that stored rows may lack. */
    boolean hasUnfilled() {
        return IntStream.range(0, count()).anyMatch(field -> isUnfilled(field) && !isMissing(field));
    }

    /** The tag for a field that a part gets while some of its rows stay as they are. */
    String lateTag(int field) {
        return LATE + fieldsBefore.getOrDefault(fields.get(field).name(), Math.min(field, storedCount));
    }

    /** For each time that fields were added, the latest first: those of the given ones that older rows lack. */
    List<int[]> lateFields(int[] among) {
        IntUnaryOperator before =
                field -> fieldsBefore.getOrDefault(fields.get(field).name(), 0);
        return IntStream.of(among)
                .map(before)
                .filter(count -> count > 0)
                .distinct()
                .boxed()
                .sorted(Comparator.reverseOrder())
                .map(count -> IntStream.of(among)
                        .filter(field -> before.applyAsInt(field) >= count)
                        .toArray())
                .toList();
    }

    int require(String role, String name) {
        int field = FieldList.position(name, names());
        if (field < 0) {
            throw QvdException.of("the %s '%s' is not among the fields %s. Correct the name.", role, name, names());
        }
        return field;
    }

    /** Where each field is in one stored table, or -1. */
    int[] positionsIn(Table part) {
        Map<String, Integer> positions = new HashMap<>();
        part.columns().forEach(column -> positions.put(column.field().name(), positions.size()));
        return fields.stream()
                .mapToInt(field -> positions.getOrDefault(field.name(), -1))
                .toArray();
    }
}
