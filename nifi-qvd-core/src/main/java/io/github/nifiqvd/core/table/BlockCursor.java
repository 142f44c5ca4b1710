package io.github.nifiqvd.core.table;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A cursor over rows that are kept column by column, in blocks of the full size. */
public final class BlockCursor extends LazyCursor {
    private final IntFunction<Source> opener;
    private final @Nullable Source[] sources;
    private final int rowCount;
    private int start;
    private int end;

    /** One column's symbol numbers, which are asked for in ascending order. */
    @FunctionalInterface
    public interface Source {
        void read(int firstRow, int[] into, int rows);
    }

    /** A column is opened when it is first asked for. */
    public BlockCursor(int columnCount, int rowCount, IntFunction<Source> opener) {
        super(columnCount, rowCount);
        this.opener = opener;
        this.rowCount = rowCount;
        sources = new Source[columnCount];
    }

    @Override
    protected int advance() {
        start = end;
        end += Math.min(BLOCK, rowCount - start);
        return end - start;
    }

    @Override
    protected void decode(int column, int[] into, int rows) {
        Source source = sources[column];
        if (source == null) {
            source = opener.apply(column);
            sources[column] = source;
        }
        source.read(start, into, rows);
    }
}
