package io.github.nifiqvd.core.load;

import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.merge.Strategy;
import io.github.nifiqvd.core.store.PlannedMerge;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.value.FieldList;
import io.github.nifiqvd.core.watermark.DeltaTags;
import io.github.nifiqvd.core.watermark.Repair;
import io.github.nifiqvd.core.watermark.Source;
import io.github.nifiqvd.core.watermark.Watermark;
import io.github.nifiqvd.core.watermark.Window;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a merge does to the Delta Tags.
 *
 * @param worthAWrite whether the tags must be stored even though no row changes
 */
record Stamp(UnaryOperator<List<Field>> retag, boolean worthAWrite) {

    static Stamp of(Resumption resumption, @Nullable Window window, PlannedMerge merge, MergeRules rules) {
        DeltaTags tags = resumption.policy().tags();
        Watermark stored = resumption.stored();
        if (window != null) {
            Watermark next = advanced(resumption, window, merge, rules);
            return new Stamp(
                    fields -> tags.stamp(fields, next, rules.keyFields()), resumption.isMendedBy(next, window));
        }
        if (stored == null
                || rules.strategy() == Strategy.REPLACE
                || !resumption.state().consistent()) {
            // A watermark that stayed would vouch for rows that may be gone.
            return new Stamp(tags::clear, false);
        }
        boolean fieldsAdded = !merge.addedFields().isEmpty();
        if (stored.edition() == null && !fieldsAdded) {
            return new Stamp(UnaryOperator.identity(), false);
        }
        Watermark kept =
                stored.revised(newEdition(), fieldsAdded ? stored.repair().nowDue() : stored.repair());
        return new Stamp(fields -> tags.stamp(fields, kept, rules.keyFields()), false);
    }

    private static Watermark advanced(Resumption resumption, Window window, PlannedMerge merge, MergeRules rules) {
        Watermark stored = resumption.stored();
        Repair known = stored == null ? Repair.NONE : stored.repair();
        Set<Long> missing = merge.missingLiveKeys();
        Repair repair = window.fullRead() == null
                ? known.afterPartialRead(missing, !merge.addedFields().isEmpty())
                : known.afterFullRead(missing, window.fullRead());
        if (movedKeys(window, rules) || TimeWindows.inputsChanged(window)) {
            repair = repair.nowDue();
        }
        String edition = stored == null || (window.isFull() && merge.changesRows()) ? newEdition() : stored.edition();
        return resumption.policy().advance(stored, window, edition, repair);
    }

    /** A full read may hold a row from before or after its key changed, and the replay would take LOBs by key. */
    private static boolean movedKeys(Window window, MergeRules rules) {
        return rules.keyFields().stream().anyMatch(key -> FieldList.position(key, window.unsettled()) >= 0);
    }

    private static String newEdition() {
        return Source.fingerprintOf(List.of(UUID.randomUUID().toString()));
    }
}
