package io.github.nifiqvd.core.table;

import java.util.List;

/** Rows that were collected column by column. */
public record LoggedRows(List<IdLog> logs) implements Rows {
    public LoggedRows {
        if (logs.stream().mapToInt(IdLog::count).distinct().count() > 1) {
            throw new IllegalArgumentException("The columns differ in length");
        }
    }

    @Override
    public int count() {
        return logs.isEmpty() ? 0 : logs.getFirst().count();
    }

    @Override
    public RowCursor open() {
        IdLog.BlockReader[] readers = new IdLog.BlockReader[logs.size()];
        return new LazyCursor(logs.size(), count()) {
            private int start;
            private int end;

            @Override
            protected int advance() {
                start = end;
                end += Math.min(BLOCK, count() - start);
                return end - start;
            }

            @Override
            protected void decode(int column, int[] into, int rows) {
                if (readers[column] == null) {
                    readers[column] = logs.get(column).new BlockReader();
                }
                readers[column].read(start, into, rows);
            }
        };
    }
}
