package io.github.nifiqvd.core.load;

import io.github.nifiqvd.core.merge.ChangeFormat;
import io.github.nifiqvd.core.merge.Operation;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.FieldList;
import io.github.nifiqvd.core.watermark.Position;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The columns in which Qlik Replicate's updates differ from their before images. Only the merge knows the keys. */
final class UpdatedColumns {
    private UpdatedColumns() {}

    /** Each update adds a hash of its sequence and cell, and its before image takes the same away unless they differ. */
    static List<String> after(Position.Text position, String sequenceColumn, Table changes, Scratch scratch) {
        ChangeFormat format = new ChangeFormat.Replicate();
        List<String> names = changes.fields().stream().map(Field::name).toList();
        int sequence = FieldList.position(sequenceColumn, names);
        int operation = FieldList.position(format.operationField(), names);
        if (sequence < 0 || operation < 0) {
            return List.of();
        }
        IntPredicate later = changes.columns()
                .get(sequence)
                .symbols()
                .where(symbol -> new Position.Text(symbol.toString().strip()).isAfter(position), scratch);
        Symbols operations = changes.columns().get(operation).symbols();
        IntPredicate before = operations.where(symbol -> Operation.of(symbol) == Operation.BEFORE, scratch);
        IntPredicate update = operations.where(symbol -> Operation.of(symbol) == Operation.UPDATE, scratch);
        long[] balance = new long[names.size()];
        boolean hasBeforeImages = false;
        RowCursor cursor = changes.rows().open();
        for (int rows = cursor.next(); rows > 0; rows = cursor.next()) {
            for (int row = 0; row < rows; row++) {
                int at = cursor.column(sequence)[row];
                int kind = cursor.column(operation)[row];
                if (later.test(at) && (before.test(kind) || update.test(kind))) {
                    hasBeforeImages |= before.test(kind);
                    for (int column = 0; column < balance.length; column++) {
                        long hash = HashCommon.murmurHash3(((long) at << Integer.SIZE) + cursor.column(column)[row]);
                        balance[column] += before.test(kind) ? -hash : hash;
                    }
                }
            }
        }
        return IntStream.range(0, hasBeforeImages ? balance.length : 0)
                .filter(column -> balance[column] != 0 && !format.isBookkeeping(names.get(column)))
                .mapToObj(names::get)
                .toList();
    }
}
