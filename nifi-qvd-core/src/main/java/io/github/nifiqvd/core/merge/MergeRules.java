package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.QvdException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides a merge's outcome, apart from the tables.
 *
 * @param orderField the watermark column, which orders a key's changes if the change set has it
 * @param loadId names this change set, so that a replay of one without a window is recognised
 */
public record MergeRules(
        Strategy strategy,
        List<String> keyFields,
        @Nullable String deleteFlagField,
        ChangeFormat changeFormat,
        @Nullable String orderField,
        Coverage coverage,
        @Nullable LiveKeys liveKeys,
        int maxDeletedPercent,
        SchemaChange schemaChange,
        @Nullable String loadId) {
    public static final int DEFAULT_MAX_DELETED_PERCENT = 50;

    public MergeRules {
        if (keyFields.isEmpty()
                && (strategy == Strategy.UPSERT || strategy == Strategy.CHANGE_LOG || liveKeys != null)) {
            throw new QvdException("rows can be updated or deleted only by key. Set Key Fields;"
                    + " a table without a key can only be appended to or loaded in full.");
        }
        if (strategy == Strategy.REPLACE && coverage == Coverage.PARTIAL) {
            throw new QvdException("Replace needs all of the source's rows, and the change set holds only those of a"
                    + " window. Read the source in full, or choose another Merge Strategy.");
        }
    }

    public static Builder builder(Strategy strategy) {
        return new Builder(strategy);
    }

    /** The id by which a replay is known, unless a window tells. */
    public @Nullable String replayId() {
        return coverage == Coverage.NO_WINDOW ? loadId : null;
    }

    /** Whether nothing but the load id can tell a replay from new rows. */
    public boolean appendsBlindly() {
        return strategy == Strategy.APPEND && keyFields.isEmpty() && coverage == Coverage.NO_WINDOW;
    }

    /** Whether a stored row goes just because the change set lacks it. */
    boolean removesAbsentRows() {
        return strategy == Strategy.REPLACE || (strategy == Strategy.CHANGE_LOG && coverage == Coverage.FULL);
    }

    public static final class Builder {
        private final Strategy strategy;
        private List<String> keyFields = List.of();
        private @Nullable String deleteFlagField;
        private ChangeFormat changeFormat = new ChangeFormat.Replicate();
        private @Nullable String orderField;
        private Coverage coverage = Coverage.NO_WINDOW;
        private @Nullable LiveKeys liveKeys;
        private int maxDeletedPercent = DEFAULT_MAX_DELETED_PERCENT;
        private SchemaChange schemaChange = SchemaChange.ADD_FIELDS;
        private @Nullable String loadId;

        private Builder(Strategy strategy) {
            this.strategy = strategy;
        }

        public Builder keyFields(List<String> names) {
            keyFields = List.copyOf(names);
            return this;
        }

        public Builder deleteFlagField(@Nullable String name) {
            deleteFlagField = name;
            return this;
        }

        public Builder changeFormat(ChangeFormat format) {
            changeFormat = format;
            return this;
        }

        public Builder orderField(@Nullable String name) {
            orderField = name;
            return this;
        }

        public Builder coverage(Coverage newCoverage) {
            coverage = newCoverage;
            return this;
        }

        public Builder liveKeys(@Nullable LiveKeys keys) {
            liveKeys = keys;
            return this;
        }

        public Builder maxDeletedPercent(int percent) {
            maxDeletedPercent = percent;
            return this;
        }

        public Builder schemaChange(SchemaChange policy) {
            schemaChange = policy;
            return this;
        }

        public Builder loadId(@Nullable String id) {
            loadId = id;
            return this;
        }

        public MergeRules build() {
            return new MergeRules(
                    strategy,
                    keyFields,
                    deleteFlagField,
                    changeFormat,
                    orderField,
                    coverage,
                    liveKeys,
                    maxDeletedPercent,
                    schemaChange,
                    loadId);
        }
    }
}
