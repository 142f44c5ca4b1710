package io.github.nifiqvd.core.watermark;

/** Where a run must begin so that the QVD misses nothing. */
public sealed interface Start {

    /** At {@code position}, which is the stored {@code watermark} less the buffer. */
    record From(Position position, Position watermark) implements Start {}

    /** With no bound, for a reason. */
    enum Full implements Start {
        FORCED("Force Full Load is set"),
        NO_COLUMN("there is no watermark column"),
        NO_FILE("the QVD does not exist"),
        NO_TAG("the QVD has no watermark tag"),
        NO_POSITION("the QVD's tags hold no position for this watermark column"),
        OTHER_SOURCE("the query, its columns, the watermark column or an input's history changed"),
        REPAIR(
                "the QVD lacks the values of a new field or rows that the live keys have, or a key or an input changed during the last run"),
        SEGMENTS("a segment was restored or removed, or a run ended between two segments"),
        AHEAD("the QVD's watermark is ahead of the source"),
        PURGED("the change table no longer reaches back to the QVD's position"),
        INPUT_UNTAGGED("an input QVD has no reliable watermark");

        private final String reason;

        Full(String reason) {
            this.reason = reason;
        }

        public String reason() {
            return reason;
        }
    }
}
