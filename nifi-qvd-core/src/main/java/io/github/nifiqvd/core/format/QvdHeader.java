package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.TableInfo;
import java.util.List;

/**
 * Everything that a QVD's XML says.
 *
 * @param rowsOffset counted from the end of the header
 */
public record QvdHeader(TableInfo info, List<FieldHeader> fieldHeaders, int rowBytes, int rowCount, long rowsOffset) {
    public List<Field> fields() {
        return fieldHeaders.stream().map(FieldHeader::field).toList();
    }

    public long rowsLength() {
        return (long) rowBytes * rowCount;
    }

    public long bodyLength() {
        return rowsOffset + rowsLength();
    }
}
