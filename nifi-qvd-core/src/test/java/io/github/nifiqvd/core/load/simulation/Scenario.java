package io.github.nifiqvd.core.load.simulation;

import io.github.nifiqvd.core.merge.ChangeFormat;
import io.github.nifiqvd.core.merge.LiveKeys;
import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.merge.Strategy;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.watermark.SourceTable.Tracking;
import java.util.List;
import java.util.function.Supplier;

/** The change cases, with the variants of each that take another path through the code. */
enum Scenario {
    INSERT_ONLY_BY_TIME,
    INSERT_ONLY_BY_ID,
    INSERT_ONLY_WITH_KEY,
    UPSERT,
    UPSERT_BY_RUN_TIME,
    LIVE_KEYS,
    LIVE_KEYS_IN_SCOPE,
    DELETE_FLAG,
    SEGMENTED,
    TRANSFORM,
    FULL_LOAD,
    KEY_LOG,
    STORE_CHANGES,
    REPLICATE;

    static final String SCOPE_START = "2024-03-01";

    /** The tables are tiny and often emptied, so the guard against mass deletes is off. */
    MergeRules.Builder rules() {
        Strategy strategy = switch (this) {
            case INSERT_ONLY_BY_TIME, INSERT_ONLY_BY_ID, INSERT_ONLY_WITH_KEY, STORE_CHANGES -> Strategy.APPEND;
            case KEY_LOG, REPLICATE -> Strategy.CHANGE_LOG;
            case FULL_LOAD -> Strategy.REPLACE;
            default -> Strategy.UPSERT;
        };
        return MergeRules.builder(strategy)
                .keyFields(hasKey() ? List.of("id") : List.of())
                .deleteFlagField(this == DELETE_FLAG ? "deleted" : null)
                .changeFormat(this == KEY_LOG ? new ChangeFormat.Named("op", "seq") : new ChangeFormat.Replicate())
                .maxDeletedPercent(100);
    }

    LiveKeys liveKeys(Supplier<Table> keys) {
        return switch (this) {
            case LIVE_KEYS, SEGMENTED, TRANSFORM -> new LiveKeys(keys.get(), null);
            case LIVE_KEYS_IN_SCOPE -> new LiveKeys(keys.get(), new LiveKeys.Scope("due", SCOPE_START));
            default -> null;
        };
    }

    boolean hasKey() {
        return this != INSERT_ONLY_BY_TIME && this != INSERT_ONLY_BY_ID && this != STORE_CHANGES && this != FULL_LOAD;
    }

    boolean onlyInserts() {
        return this == INSERT_ONLY_BY_TIME || this == INSERT_ONLY_BY_ID || this == INSERT_ONLY_WITH_KEY;
    }

    boolean readsReplicateTable() {
        return this == STORE_CHANGES || this == REPLICATE;
    }

    /** Whether every row that the source drops must leave the QVD. */
    boolean tracksDeletes() {
        return switch (this) {
            case LIVE_KEYS, SEGMENTED, TRANSFORM, FULL_LOAD, KEY_LOG, REPLICATE -> true;
            default -> false;
        };
    }

    String watermarkColumn() {
        return switch (this) {
            case INSERT_ONLY_BY_ID, INSERT_ONLY_WITH_KEY -> "id";
            case KEY_LOG -> "seq";
            case STORE_CHANGES, REPLICATE -> "header__change_seq";
            case FULL_LOAD -> null;
            default -> "modified";
        };
    }

    Tracking tracking() {
        return switch (this) {
            case UPSERT_BY_RUN_TIME -> Tracking.RUN_TIME;
            case KEY_LOG, REPLICATE -> Tracking.CHANGE_TABLE;
            default -> Tracking.COLUMN_MAXIMUM;
        };
    }
}
