package io.github.nifiqvd.core.watermark;

import io.github.nifiqvd.core.table.Table;
import org.jspecify.annotations.Nullable;

/** A table that can be read in full or from a position. With a change table, positions are that table's. */
public interface SourceTable {

    /** How a source tells what has changed. */
    enum Tracking {
        COLUMN_MAXIMUM,
        RUN_TIME,
        /** A change table that may lose rows before we have read them. */
        CHANGE_TABLE,
        /** A change table that loses only rows that the QVD has. */
        CONSUMED_CHANGE_TABLE;

        public boolean usesChangeTable() {
            return this == CHANGE_TABLE || this == CONSUMED_CHANGE_TABLE;
        }
    }

    Tracking tracking();

    Source source();

    /** Whether times are in UTC only because the column has a zone and the user named none. */
    default boolean hasTimesInUtc() {
        return false;
    }

    /** The greatest position that is at least {@code from}, ignoring times later than the source's clock. */
    @Nullable
    Position greatest(@Nullable Position from);

    @Nullable
    Position least();

    Table readAll();

    /** The rows at or after a position, and those that have none. */
    Table readFrom(Position from);
}
