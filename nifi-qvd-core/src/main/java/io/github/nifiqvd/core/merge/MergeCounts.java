package io.github.nifiqvd.core.merge;

/** What a merge does, in rows. The total is what the target holds afterwards. */
public record MergeCounts(long inserted, long updated, long deleted, long total) {
    static final MergeCounts NONE = new MergeCounts(0, 0, 0, 0);

    MergeCounts plus(MergeCounts other) {
        return new MergeCounts(
                inserted + other.inserted, updated + other.updated, deleted + other.deleted, total + other.total);
    }
}
