package io.github.nifiqvd.core.jdbc;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.watermark.SourceTable.Tracking;
import org.jspecify.annotations.Nullable;

/**
 * What to read from a database.
 *
 * @param changes the change table, which then holds the watermark column
 * @param alwaysRead an SQL condition for rows that are read whatever their watermark
 */
public record SourceQuery(
        Relation rows,
        @Nullable Relation changes,
        @Nullable String watermarkColumn,
        @Nullable String alwaysRead,
        Tracking tracking) {

    public SourceQuery {
        if (changes != null && watermarkColumn == null) {
            throw new QvdException("A change table needs its sequence column as the Watermark Column.");
        }
    }

    Relation tracked() {
        return changes == null ? rows : changes;
    }
}
