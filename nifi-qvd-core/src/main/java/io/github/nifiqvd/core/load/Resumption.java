package io.github.nifiqvd.core.load;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.store.TargetState;
import io.github.nifiqvd.core.watermark.Position;
import io.github.nifiqvd.core.watermark.Source;
import io.github.nifiqvd.core.watermark.Start;
import io.github.nifiqvd.core.watermark.Watermark;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import io.github.nifiqvd.core.watermark.Window;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a QVD's tags mean for the next run. Reading and merging both ask here, so they cannot disagree. */
record Resumption(TargetState state, @Nullable Watermark stored, WatermarkPolicy policy) {

    static Resumption of(TargetState state, WatermarkPolicy policy) {
        return new Resumption(state, policy.tags().read(state.fields()).orElse(null), policy);
    }

    /** Where a run starts. */
    Start start(Source source) {
        Start start = startIgnoringRepair(source);
        return start instanceof Start.From && stored != null && stored.repair().due() ? Start.Full.REPAIR : start;
    }

    /** Whether a later change set has already been merged. */
    boolean isPast(Window window) {
        return stored != null
                && stored.position() != null
                && window.to() != null
                && stored.position().isAfter(window.to());
    }

    /** Where a partial window must begin. A repair that is due can wait, since the tag goes on asking for it. */
    Start.From requireNoGap(Window window) {
        Position from = Objects.requireNonNull(window.from());
        return switch (startIgnoringRepair(window.source())) {
            case Start.Full full -> throw gap(from, "a run would now read in full, because " + full.reason());
            case Start.From start
            when from.isAfter(start.position()) -> throw gap(from, "the QVD needs those from " + start.position());
            case Start.From start -> start;
        };
    }

    /** Whether the stored tags would cause a full read that the new ones would not, or miss one that is needed. */
    boolean isMendedBy(Watermark next, Window window) {
        if (stored == null || !state.consistent() || next.repair().addsTo(stored.repair())) {
            return true;
        }
        if (!window.isFull()) {
            return false;
        }
        boolean unusable = start(window.source()) instanceof Start.Full
                || window.fullRead() == Start.Full.AHEAD
                || window.fullRead() == Start.Full.PURGED;
        boolean moved =
                !Objects.equals(stored.position(), next.position()) || !Objects.equals(stored.source(), next.source());
        return stored.repair().due() || (unusable && moved);
    }

    private static QvdException gap(Position from, String need) {
        return new QvdException(
                "the change set holds the changes from " + from + ", but " + need
                        + ". Merging it would leave a gap. The next run reads what is missing, so this FlowFile can be dropped.");
    }

    private Start startIgnoringRepair(Source source) {
        if (!state.exists()) {
            return Start.Full.NO_FILE;
        }
        if (!state.consistent()) {
            return Start.Full.SEGMENTS;
        }
        return stored == null ? Start.Full.NO_TAG : policy.resume(stored, source);
    }
}
