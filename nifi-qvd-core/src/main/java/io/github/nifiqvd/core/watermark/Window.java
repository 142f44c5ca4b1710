package io.github.nifiqvd.core.watermark;

import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a change set covers: every change from {@code from} that was visible when {@code to} was taken. It may hold later
 * changes too, since reads have no upper bound.
 *
 * @param fullRead why the source was read in full; null if it was read from {@code from}
 * @param to the new watermark, taken before the rows were read; null if the source had none to offer
 * @param updated the newest source time
 * @param inputs the QVDs from which the watermark was taken, if it was
 * @param unsettled the columns that were updated between {@code to} and the end of a full read
 */
public record Window(
        Source source,
        Start.@Nullable Full fullRead,
        @Nullable Position from,
        @Nullable Position to,
        @Nullable LocalDateTime updated,
        @Nullable Inputs inputs,
        List<String> unsettled) {

    /** Files, and a version that changes whenever one of them is replaced. */
    public record Inputs(List<String> paths, String version) {}

    public static Window of(Source source, Start start, @Nullable Position to, @Nullable LocalDateTime updated) {
        return switch (start) {
            case Start.Full full -> new Window(source, full, null, to, updated, null, List.of());
            case Start.From from -> new Window(source, null, from.position(), to, updated, null, List.of());
        };
    }

    public Window takenFrom(Inputs files) {
        return new Window(source, fullRead, from, to, updated, files, unsettled);
    }

    public Window withUnsettled(List<String> columns) {
        return new Window(source, fullRead, from, to, updated, inputs, columns);
    }

    public boolean isFull() {
        return fullRead != null;
    }

    /** Completes the words "The run reads". */
    public String describe() {
        return fullRead == null ? "from " + from : "in full, because " + fullRead.reason();
    }
}
