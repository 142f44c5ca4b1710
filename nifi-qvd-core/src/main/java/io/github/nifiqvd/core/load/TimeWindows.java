package io.github.nifiqvd.core.load;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.store.Target;
import io.github.nifiqvd.core.store.TargetState;
import io.github.nifiqvd.core.watermark.Position;
import io.github.nifiqvd.core.watermark.Source;
import io.github.nifiqvd.core.watermark.Start;
import io.github.nifiqvd.core.watermark.Watermark;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import io.github.nifiqvd.core.watermark.Window;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens windows of time for sources that the flow reads by itself. */
public record TimeWindows(List<Target> outputs, WatermarkPolicy policy, boolean forceFull) {

    /** A window that ends now. */
    public Window until(OffsetDateTime now) {
        Source source = new Source(null, null, Position.Type.TIME, now);
        return open(policy.zone() == null ? source.inAnyZone() : source, null);
    }

    /** A window that ends at the earliest watermark of the QVDs from which the outputs are derived. */
    public Window following(List<Target> inputs, OffsetDateTime now) {
        // Before the tags, so that a file replaced in between is noticed.
        Window.Inputs files =
                new Window.Inputs(inputs.stream().map(Target::toString).toList(), versionOf(inputs));
        List<Watermark> watermarks = new ArrayList<>();
        for (Target input : inputs) {
            TargetState state = input.state();
            if (!state.exists()) {
                throw new QvdException("The input " + input + " does not exist. Load it first, or correct its path.");
            }
            watermarkOf(state, policy).ifPresent(watermarks::add);
        }
        if (watermarks.size() < inputs.size()) {
            return Window.of(new Source(null, null, Position.Type.TIME, now), Start.Full.INPUT_UNTAGGED, null, null);
        }
        Watermark earliest = watermarks.stream()
                .min(Comparator.comparing(Watermark::checked))
                .orElseThrow();
        List<String> editions = watermarks.stream()
                .map(each -> Objects.requireNonNullElse(each.edition(), ""))
                .sorted()
                .toList();
        LocalDateTime updated = watermarks.stream()
                .map(Watermark::updated)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
        OffsetDateTime clock =
                earliest.checked().atOffset(Objects.requireNonNullElse(earliest.offset(), now.getOffset()));
        LocalDateTime floor = watermarks.stream()
                .map(Watermark::floor)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        return open(new Source(Source.fingerprintOf(editions), null, Position.Type.TIME, clock, floor), updated)
                .takenFrom(files);
    }

    /** Rows or live keys from an input that was restored since the window opened are older than the window says. */
    static void requireCurrentInputs(Window window, WatermarkPolicy policy) {
        for (Target input : inputsOf(window)) {
            boolean current = watermarkOf(input.state(), policy)
                    .filter(now ->
                            !now.checked().isBefore(window.source().time().value()))
                    .isPresent();
            if (!current) {
                throw new QvdException(
                        "the input " + input + " was restored or removed during this run. Merging could leave a gap."
                                + " The next run reads what is missing, so this FlowFile can be dropped.");
            }
        }
    }

    /** Nobody can tell what was fetched from an input that changed: it may have been restored before it caught up. */
    static boolean inputsChanged(Window window) {
        return window.inputs() != null && !window.inputs().version().equals(versionOf(inputsOf(window)));
    }

    private static List<Target> inputsOf(Window window) {
        return window.inputs() == null
                ? List.of()
                : window.inputs().paths().stream()
                        .map(path -> Target.of(path, null))
                        .toList();
    }

    private static String versionOf(List<Target> inputs) {
        return Source.fingerprintOf(inputs.stream().map(Target::version).toList());
    }

    private static Optional<Watermark> watermarkOf(TargetState state, WatermarkPolicy policy) {
        return policy.tags().read(state.fields()).filter(_ -> state.consistent());
    }

    private Window open(Source source, @Nullable LocalDateTime updated) {
        Position from = null;
        Position to = source.time();
        Start.Full fullRead = forceFull ? Start.Full.FORCED : null;
        for (Target output : outputs) {
            switch (Resumption.of(output.state(), policy).start(source)) {
                case Start.Full reason -> fullRead = Objects.requireNonNullElse(fullRead, reason);
                case Start.From start -> {
                    from = from == null ? start.position() : from.orEarlier(start.position());
                    // After the clock went back, a window that ended now would count as out of date.
                    to = to.orLater(start.watermark());
                }
            }
        }
        return fullRead == null
                ? new Window(source, null, from, to, updated, null, List.of())
                : Window.of(source, fullRead, source.time(), updated);
    }
}
