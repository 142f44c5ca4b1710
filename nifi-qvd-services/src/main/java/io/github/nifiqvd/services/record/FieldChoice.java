package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.value.FieldList;
import io.github.nifiqvd.core.value.ReadOptions;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** Which of a file's fields are read, and what the records call them. */
final class FieldChoice {
    private final IntList positions = new IntArrayList();
    private final List<String> names = new ArrayList<>();

    FieldChoice(List<String> namesInFile, ReadOptions options, @Nullable RecordSchema pinned) {
        int[] wanted = options.positions(namesInFile);
        List<String> renamed = options.names(namesInFile);
        if (pinned == null) {
            positions.addElements(0, wanted);
            names.addAll(renamed);
            return;
        }
        for (RecordField field : pinned.getFields()) {
            int found = find(field, renamed);
            if (found >= 0) {
                positions.add(wanted[found]);
                names.add(field.getFieldName());
            } else if (!field.isNullable() && field.getDefaultValue() == null) {
                throw new QvdException("The schema requires the field '" + field.getFieldName()
                        + "', which the QVD lacks. Make it nullable, or give the QVD's name for it as an alias.");
            }
        }
        if (names.isEmpty() && !renamed.isEmpty()) {
            throw new QvdException("The schema has none of the QVD's fields, such as '" + renamed.getFirst()
                    + "'. Check that it is the right schema, or give the QVD's names as aliases.");
        }
    }

    private static int find(RecordField field, List<String> names) {
        List<String> spellings = Stream.concat(Stream.of(field.getFieldName()), field.getAliases().stream())
                .toList();
        return Stream.concat(
                        spellings.stream().map(names::indexOf),
                        spellings.stream().map(name -> FieldList.position(name, names)))
                .filter(position -> position >= 0)
                .findFirst()
                .orElse(-1);
    }

    int[] positions() {
        return positions.toIntArray();
    }

    List<String> names() {
        return names;
    }
}
