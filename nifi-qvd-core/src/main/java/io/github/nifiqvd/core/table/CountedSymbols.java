package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Sections;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import io.github.nifiqvd.core.symbol.Symbols;
import java.nio.ByteBuffer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The symbols of distinct counts. Where their size can be told without making them, they are made only as their bytes are
 * read, so that a column of keys or timestamps is never stored in full on its way to a file.
 */
final class CountedSymbols implements Symbols {
    private static final int FRAME = RowLog.FRAME;

    private final String fieldName;
    private final Counts kind;
    private final RowLog counts;
    private final Scratch scratch;

    /** Longs by frame of counts: where its symbols start, and where it lies in the log. */
    private final IntArray starts;

    private final IntArray positions;

    private final int[] lengths = new int[Counts.SHAPES];
    private volatile @Nullable Symbols stored;

    CountedSymbols(String fieldName, Counts kind, RowLog counts, ContentTags tags, Scratch scratch) {
        this.fieldName = fieldName;
        this.kind = kind;
        this.counts = counts;
        this.scratch = scratch;
        starts = new IntArray(scratch, 2 * (frameCount() + 1));
        positions = new IntArray(scratch, 2 * frameCount());
        if (!measure(tags)) {
            store(tags);
        }
    }

    @Override
    public int count() {
        return counts.count();
    }

    @Override
    public Bytes bytes() {
        Symbols known = stored;
        return known != null ? known.bytes() : new Unstored();
    }

    @Override
    public Reader reader() {
        return stored().reader();
    }

    @Override
    public void forEach(Visitor visitor) {
        stored().forEach(visitor);
    }

    @Override
    public boolean allMatch(Predicate<Symbol> test) {
        return stored().allMatch(test);
    }

    private int frameCount() {
        return Math.ceilDiv(count(), FRAME);
    }

    /** False if a count has no shape. */
    private boolean measure(ContentTags tags) {
        RowLog.FrameReader frames = counts.new FrameReader();
        long size = 0;
        for (int frame = 0; frame < frameCount(); frame++) {
            long[] numbers = frames.read(frame * FRAME);
            for (int i = 0, end = Math.min(FRAME, count() - frame * FRAME); i < end; i++) {
                int shape = kind.shape(numbers[i]);
                if (shape == Counts.NO_SHAPE) {
                    return false;
                }
                if (lengths[shape] == 0) {
                    Symbol first = kind.symbol(numbers[i]);
                    tags.see(first);
                    lengths[shape] = first.length();
                }
                size += lengths[shape];
            }
            positions.setLong(frame, frames.position());
            starts.setLong(frame + 1, size);
        }
        return true;
    }

    private synchronized Symbols stored() {
        Symbols known = stored;
        return known != null ? known : store(new ContentTags());
    }

    private Symbols store(ContentTags tags) {
        Spool spool = new Spool(scratch);
        counts.forEach((count, _) -> {
            Symbol symbol = kind.symbol(count);
            tags.see(symbol);
            symbol.appendTo(spool);
        });
        Symbols symbols = Symbols.of(fieldName, spool, count(), scratch);
        stored = symbols;
        return symbols;
    }

    private final class Unstored implements Bytes {
        @Override
        public long size() {
            return starts.getLong(frameCount());
        }

        @Override
        public void read(long position, ByteBuffer into) {
            SymbolBuffer made = new SymbolBuffer();
            Counts own = kind.buildingIn(made);
            RowLog.FrameReader frames = counts.new FrameReader();

            Sections.read(frameCount(), starts::getLong, position, into, (frame, offset) -> {
                frames.moveTo(frame * FRAME, positions.getLong(frame));
                long[] numbers = frames.read(frame * FRAME);
                int length = 0;
                for (int i = 0, end = Math.min(FRAME, count() - frame * FRAME); i < end; i++) {
                    own.symbol(numbers[i]);
                    length = made.keep();
                }
                if (length != starts.getLong(frame + 1) - starts.getLong(frame)) {
                    throw new IllegalStateException("Counts of one shape differ in length");
                }
                into.put(made.bytes(), (int) offset, into.remaining());
                made.keepOnly(0);
            });
        }
    }
}
