package io.github.nifiqvd.core;

/** Input beyond these is refused. Nothing is written that could not be read back. */
public final class Limits {
    public static final int HEADER_BYTES = 16 << 20;
    public static final int HEADER_ELEMENTS = 400_000;
    public static final int FIELDS = 10_000;
    public static final int ROWS = Integer.MAX_VALUE - 8;

    /** Some writers store no bytes at all for the rows of a table in which every field is constant. */
    public static final int ROWS_WITHOUT_BYTES = 10_000_000;

    public static final int SEGMENTS = 10_000;
    public static final int PARQUET_PAGE_BYTES = 256 << 20;
    public static final int PARQUET_FOOTER_BYTES = 64 << 20;
    public static final int TEXT_BYTES = 32 << 20;

    /** The characters of a display pattern and its separators. Only showing a value needs them. */
    public static final int PATTERN_LENGTH = 1000;

    /** An archive may expand to this many bytes, plus {@link #EXPANSION_RATIO} times its own size. */
    public static final long EXPANSION_BYTES = 64 << 20;

    public static final int EXPANSION_RATIO = 250;

    private Limits() {}

    /** The most that so many packed bytes, of an archive or a Parquet page, may expand to. */
    public static long mostExpanded(long packedBytes) {
        return EXPANSION_BYTES + EXPANSION_RATIO * packedBytes;
    }
}
