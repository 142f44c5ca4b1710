package io.github.nifiqvd.core.merge;

/** How much of its source a change set holds. */
public enum Coverage {
    /** Nobody said. */
    NO_WINDOW,
    /** The rows since some position, which may overlap those already stored. */
    PARTIAL,
    FULL
}
