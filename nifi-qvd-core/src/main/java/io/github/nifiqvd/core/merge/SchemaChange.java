package io.github.nifiqvd.core.merge;

/** What happens when a change set's fields are not the stored ones. */
public enum SchemaChange {
    /** New fields are added, and a missing one is an error. */
    ADD_FIELDS,
    /** New fields are added. A missing one keeps its stored values, and is NULL in new rows. */
    UNION,
    FAIL
}
