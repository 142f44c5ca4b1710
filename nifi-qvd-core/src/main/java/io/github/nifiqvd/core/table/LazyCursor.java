package io.github.nifiqvd.core.table;

/** A cursor that decodes each column at most once a block, and only when asked. */
public abstract class LazyCursor implements RowCursor {
    private final int[][] columns;
    private final int[] decodedBlock;
    private final int capacity;
    private int block;
    private int size;

    protected LazyCursor(int columnCount, int rowCount) {
        columns = new int[columnCount][];
        decodedBlock = new int[columnCount];
        capacity = Math.min(rowCount, BLOCK);
    }

    /** Moves to the next block and returns its size. */
    protected abstract int advance();

    protected abstract void decode(int column, int[] into, int rows);

    @Override
    public final int next() {
        block++;
        size = advance();
        return size;
    }

    @Override
    public final int[] column(int index) {
        if (decodedBlock[index] != block) {
            if (columns[index] == null) {
                columns[index] = new int[capacity];
            }
            decode(index, columns[index], size);
            decodedBlock[index] = block;
        }
        return columns[index];
    }
}
