package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.FieldList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The keys that the source still has, read after the change set.
 *
 * @param keys has the key fields by name, or nothing else and in their order
 * @param scope null to judge every row
 */
public record LiveKeys(Table keys, @Nullable Scope scope) {
    /** Only rows whose field is at least the start, a number, an ISO date or a text, can be removed. */
    public record Scope(String field, String start) {}

    /** The columns of these key fields, in their order. */
    public Table select(List<String> keyFields) {
        List<String> names = keys.fields().stream().map(Field::name).toList();
        int[] named = keyFields.stream()
                .mapToInt(name -> FieldList.position(name, names))
                .toArray();
        if (IntStream.of(named).allMatch(position -> position >= 0)) {
            return keys.select(named);
        }
        if (names.size() != named.length
                || IntStream.range(0, named.length).anyMatch(i -> named[i] >= 0 && named[i] != i)) {
            throw QvdException.of(
                    "the live keys have the fields %s, and the Key Fields are %s. Select exactly the Key Fields.",
                    names, keyFields);
        }
        return keys;
    }
}
