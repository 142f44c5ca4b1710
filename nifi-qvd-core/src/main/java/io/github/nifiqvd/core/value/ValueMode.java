package io.github.nifiqvd.core.value;

/** Which side of a QVD's values is read: each has a number, a text or both. */
public enum ValueMode {
    /** What the values mean: numbers, dates and texts, typed from all of a field's values. */
    TYPED,
    /** The text that Qlik shows. */
    DISPLAY,
    /** The number that Qlik calculates with. */
    CALCULATION
}
