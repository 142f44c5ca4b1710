package io.github.nifiqvd.core.load;

import io.github.nifiqvd.core.merge.Coverage;
import io.github.nifiqvd.core.merge.LiveKeys;
import io.github.nifiqvd.core.merge.MergeCounts;
import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.store.LockedTarget;
import io.github.nifiqvd.core.store.PlannedMerge;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.watermark.Start;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import io.github.nifiqvd.core.watermark.Window;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The merging half of a run: checks a change set's window against the QVD, and stores rows and watermark together.
 *
 * @param window null if nobody said what the change set covers
 * @param policy null to neither check the window nor stamp it
 */
public record Load(
        Table changes, @Nullable Window window, @Nullable WatermarkPolicy policy) {

    public enum Outcome {
        WRITTEN,
        NOTHING_NEW,
        OUT_OF_DATE
    }

    public record Result(Outcome outcome, MergeCounts counts) {}

    /** Reads the live keys under the lock, so that no other merge can add a row that is newer than they are. */
    public Result into(LockedTarget target, MergeRules.Builder builder, Supplier<@Nullable LiveKeys> liveKeys) {
        builder.coverage(window == null ? Coverage.NO_WINDOW : window.isFull() ? Coverage.FULL : Coverage.PARTIAL)
                .orderField(window == null ? null : window.source().column());
        // Built before the live keys are read, so that a wrong configuration costs no query.
        MergeRules rules = builder.build();
        Resumption resumption =
                Resumption.of(target.state(), Objects.requireNonNullElse(policy, WatermarkPolicy.DEFAULT));
        Window stamped = policy == null ? null : window;
        Table due = changes;
        if (stamped != null && !stamped.isFull()) {
            if (resumption.isPast(stamped)) {
                return new Result(Outcome.OUT_OF_DATE, new MergeCounts(0, 0, 0, target.rowCount()));
            }
            Start.From start = resumption.requireNoGap(stamped);
            due = DueChanges.of(changes, rules, start.position(), Objects.requireNonNull(stamped.to()));
        }
        builder.liveKeys(liveKeys.get());
        if (stamped != null) {
            TimeWindows.requireCurrentInputs(stamped, resumption.policy());
        }
        PlannedMerge merge = target.plan(due, builder.build());
        Stamp stamp = Stamp.of(resumption, stamped, merge, rules);
        boolean written = (merge.changesRows() || stamp.worthAWrite()) && merge.commit(stamp.retag());
        return new Result(written ? Outcome.WRITTEN : Outcome.NOTHING_NEW, merge.counts());
    }
}
