package io.github.nifiqvd.core.store;

import io.github.nifiqvd.core.merge.Merge;
import io.github.nifiqvd.core.merge.MergeCounts;
import io.github.nifiqvd.core.merge.Revision;
import io.github.nifiqvd.core.table.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a merge would do. It is valid while its target is locked. */
public final class PlannedMerge {
    /** Null if there is nothing to do. */
    private final @Nullable Merge merge;

    private final Commit commit;

    PlannedMerge(@Nullable Merge merge, Commit commit) {
        this.merge = merge;
        this.commit = commit;
    }

    public MergeCounts counts() {
        return merge == null ? new MergeCounts(0, 0, 0, commit.storedRows()) : merge.counts();
    }

    /** Whether any row or field changes, or a file is created. */
    public boolean changesRows() {
        return merge != null && merge.revisions().stream().anyMatch(Revision::changes);
    }

    public List<String> addedFields() {
        return merge == null ? List.of() : merge.addedFields();
    }

    /** A sample of the live keys that no row has, as hashes that are the same in every run. */
    public Set<Long> missingLiveKeys() {
        return merge == null ? Set.of() : merge.missingLiveKeys();
    }

    /**
     * Writes the changes or, if there are none, only the new tags.
     *
     * @param retag stamps the fields of the file that is written last
     * @return false if there was no file to write, as when no segment exists and no row arrives
     */
    public boolean commit(UnaryOperator<List<Field>> retag) {
        if (merge == null || merge.revisions().isEmpty()) {
            return false;
        }
        try {
            commit.run(merge.revisions(), retag);
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
