package io.github.nifiqvd.core.load;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.store.TargetState;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.watermark.Position;
import io.github.nifiqvd.core.watermark.Source;
import io.github.nifiqvd.core.watermark.SourceTable;
import io.github.nifiqvd.core.watermark.SourceTable.Tracking;
import io.github.nifiqvd.core.watermark.Start;
import io.github.nifiqvd.core.watermark.Watermark;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import io.github.nifiqvd.core.watermark.Window;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The reading half of a run. Making one fixes the window, so the new watermark is always older than the rows. */
public final class Extraction {
    /** The most by which a zone is ahead of UTC. */
    private static final Duration EASTERNMOST = Duration.ofHours(14);

    private final SourceTable table;
    private final Resumption resumption;
    private final Window window;

    public record Result(Window window, Table rows) {}

    public Extraction(SourceTable table, TargetState target, WatermarkPolicy policy, boolean forceFull) {
        this.table = table;
        this.resumption = Resumption.of(target, policy);
        Source source = table.source();
        if (source.type() == null) {
            window = Window.of(source, Start.Full.NO_COLUMN, null, null);
        } else {
            window = switch (forceFull ? Start.Full.FORCED : resumption.start(source)) {
                case Start.Full reason -> full(reason);
                case Start.From start -> partial(start);
            };
        }
    }

    public Window window() {
        return window;
    }

    public Result read(Scratch scratch) {
        Position from = window.from();
        if (from == null) {
            return readAll(window, scratch);
        }
        Table changes = table.readFrom(from);
        // A purge may have come between the window and the read.
        return isPurged() ? readAll(full(Start.Full.PURGED), scratch) : new Result(window, changes);
    }

    /** Without a snapshot, the rows may already hold some of the changes after the position. */
    private Result readAll(Window full, Scratch scratch) {
        Table rows = table.readAll();
        if (table.tracking().usesChangeTable()
                && full.to() instanceof Position.Text position
                && table.greatest(position) instanceof Position.Text reached
                && reached.isAfter(position)) {
            String sequence = Objects.requireNonNull(table.source().column());
            return new Result(
                    full.withUnsettled(UpdatedColumns.after(position, sequence, table.readFrom(position), scratch)),
                    rows);
        }
        return new Result(full, rows);
    }

    private Window full(Start.Full reason) {
        Position greatest = table.greatest(null);
        Position to = reached(greatest);
        if (to == null && table.tracking().usesChangeTable()) {
            to = beforeAllChanges();
        }
        return Window.of(table.source(), reason, to, timeOf(greatest));
    }

    private Window partial(Start.From start) {
        Position greatest = table.greatest(start.position());
        boolean refilled = table.tracking() == Tracking.CHANGE_TABLE
                && (greatest == null || start.watermark().isAfter(greatest));
        if (refilled || isPurged()) {
            return full(Start.Full.PURGED);
        }
        if (greatest == null && wasRenumbered(start.watermark())) {
            return full(Start.Full.AHEAD);
        }
        Position reached = reached(greatest);
        Position to = reached == null ? start.watermark() : start.watermark().orLater(reached);
        return Window.of(table.source(), inAnyScriptZone(start), to, timeOf(greatest));
    }

    private @Nullable Position reached(@Nullable Position greatest) {
        return table.tracking() == Tracking.RUN_TIME ? table.source().time() : greatest;
    }

    /** A script's tag is the wall clock of a zone that it does not name, and that may be ahead of UTC. */
    private Start.From inAnyScriptZone(Start.From start) {
        Watermark stored = resumption.stored();
        if (stored != null
                && stored.offset() == null
                && table.hasTimesInUtc()
                && start.position() instanceof Position.Time time) {
            return new Start.From(new Position.Time(time.value().minus(EASTERNMOST)), start.watermark());
        }
        return start;
    }

    /** A table that still holds the first number has lost nothing. An empty one may have lost anything. */
    private boolean isPurged() {
        Position watermark =
                resumption.stored() == null ? null : resumption.stored().position();
        if (table.tracking() != Tracking.CHANGE_TABLE || watermark == null) {
            return false;
        }
        Position least = table.least();
        return least == null || (least.isAfter(watermark) && !least.equals(new Position.Whole(BigInteger.ONE)));
    }

    /** A few deleted rows leave the greatest id near the watermark; a sequence that started over leaves it far behind. */
    private boolean wasRenumbered(Position watermark) {
        if (!(watermark instanceof Position.Whole stored)
                || !(table.greatest(null) instanceof Position.Whole greatest)) {
            return false;
        }
        BigInteger behind = stored.value().subtract(greatest.value());
        return behind.compareTo(BigInteger.valueOf(WatermarkPolicy.DEFAULT.bufferCount())) > 0;
    }

    /** The position of a change table that is empty. */
    private Position beforeAllChanges() {
        Source source = table.source();
        if (source.type() == Position.Type.TIME) {
            return source.time();
        }
        return source.type() == Position.Type.NUMBER ? new Position.Whole(BigInteger.ZERO) : new Position.Text("");
    }

    private static @Nullable LocalDateTime timeOf(@Nullable Position position) {
        return position instanceof Position.Time time ? time.value() : null;
    }
}
