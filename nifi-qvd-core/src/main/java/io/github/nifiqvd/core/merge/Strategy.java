package io.github.nifiqvd.core.merge;

/** How a change set's rows meet the stored ones. */
public enum Strategy {
    /** Adds the rows that are not stored yet. */
    APPEND,
    /** A row replaces the stored one with its key. */
    UPSERT,
    /** Each row names its own operation. */
    CHANGE_LOG,
    /** The change set becomes the table. */
    REPLACE
}
