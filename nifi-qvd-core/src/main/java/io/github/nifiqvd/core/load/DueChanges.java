package io.github.nifiqvd.core.load;

import io.github.nifiqvd.core.merge.ChangeFormat;
import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.merge.Strategy;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Rows;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.FieldList;
import io.github.nifiqvd.core.watermark.Position;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The Qlik Replicate changes between the stored position and the new one. Other changes do no harm when applied twice,
 * but these may take a LOB from a row's old key, which a later change can have given to another row.
 */
final class DueChanges implements Rows {
    private final Rows all;
    private final int sequence;
    private final BitSet skipped;
    private int count;

    private DueChanges(Rows all, int sequence, BitSet skipped) {
        this.all = all;
        this.sequence = sequence;
        this.skipped = skipped;
        RowCursor cursor = open();
        for (int rows = cursor.next(); rows > 0; rows = cursor.next()) {
            count += rows;
        }
    }

    static Table of(Table changes, MergeRules rules, Position from, Position to) {
        String name = rules.orderField();
        int sequence = name == null
                ? -1
                : FieldList.position(
                        name, changes.fields().stream().map(Field::name).toList());
        if (rules.strategy() != Strategy.CHANGE_LOG
                || !(rules.changeFormat() instanceof ChangeFormat.Replicate)
                || from.type() != Position.Type.TEXT
                || sequence < 0) {
            return changes;
        }
        BitSet skipped = new BitSet();
        changes.columns().get(sequence).symbols().forEach((symbol, number) -> {
            if (symbol.hasText()) {
                Position position = new Position.Text(symbol.text());
                skipped.set(number, from.isAfter(position) || position.isAfter(to));
            }
        });
        return skipped.isEmpty()
                ? changes
                : new Table(changes.info(), changes.columns(), new DueChanges(changes.rows(), sequence, skipped));
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public RowCursor open() {
        RowCursor cursor = all.open();
        return new RowCursor() {
            private final int[] kept = new int[RowCursor.BLOCK];
            private int keptCount;

            @Override
            public int next() {
                keptCount = 0;
                int rows;
                while (keptCount == 0 && (rows = cursor.next()) > 0) {
                    int[] numbers = cursor.column(sequence);
                    for (int row = 0; row < rows; row++) {
                        if (numbers[row] == RowCursor.NULL || !skipped.get(numbers[row])) {
                            kept[keptCount++] = row;
                        }
                    }
                }
                return keptCount;
            }

            @Override
            public int[] column(int index) {
                int[] numbers = cursor.column(index);
                int[] result = new int[keptCount];
                Arrays.setAll(result, row -> numbers[kept[row]]);
                return result;
            }
        };
    }
}
