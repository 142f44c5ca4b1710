package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.table.Column;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a QVD is presented to the world outside Qlik.
 *
 * @param fields the wanted fields by their names in the QVD, or none for all
 */
public record ReadOptions(ValueMode mode, boolean allStrings, List<String> fields, NameRules nameRules) {
    public static final ReadOptions DEFAULT = new ReadOptions(ValueMode.TYPED, false, List.of(), NameRules.KEEP);

    /** Where the wanted fields are among those of the file. */
    public int[] positions(List<String> namesInFile) {
        return FieldList.positions(fields, namesInFile);
    }

    /** The new names of the wanted fields, in the order of {@link #positions}. */
    public List<String> names(List<String> namesInFile) {
        return nameRules.apply(
                IntStream.of(positions(namesInFile)).mapToObj(namesInFile::get).toList());
    }

    public FieldDecoder decoder(Column column) {
        return new FieldDecoder(column, mode, allStrings);
    }
}
