package io.github.nifiqvd.processors;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.merge.LiveKeys;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.store.Target;
import io.github.nifiqvd.core.store.TargetState;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.value.FieldList;
import io.github.nifiqvd.services.ScratchProperty;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.processor.ProcessContext;

/** What the canvas checks when a user verifies MergeQvdIncremental. */
final class MergeVerification {
    private MergeVerification() {}

    static List<ConfigVerificationResult> results(ProcessContext context, Map<String, String> attributes) {
        Verification verification = new Verification()
                .step("Check the folder", () -> describeFolder(MergeProperties.target(context, attributes)))
                .step("Read the QVD and find its keys", () -> describeTarget(context, attributes));
        if (LiveKeysProperties.areSet(context)) {
            verification.step("Read the live keys", () -> describeLiveKeys(context, attributes));
        }
        return verification.results();
    }

    private static String describeFolder(Target target) {
        target.folderFault().ifPresent(fault -> {
            throw new QvdException(fault);
        });
        return "NiFi may write " + target;
    }

    private static String describeTarget(ProcessContext context, Map<String, String> attributes) {
        List<String> keys = MergeProperties.rules(context, attributes).build().keyFields();
        TargetState state = MergeProperties.target(context, attributes).state();
        if (!state.exists()) {
            return "The first merge will create the QVD";
        }
        List<String> names = state.fields().stream().map(Field::name).toList();
        int[] positions = FieldList.positions(keys, names);
        return "The QVD has the fields " + names
                + (keys.isEmpty() ? "" : ", of which " + positions.length + " make the key");
    }

    private static String describeLiveKeys(ProcessContext context, Map<String, String> attributes) {
        List<String> keys = MergeProperties.rules(context, attributes).build().keyFields();
        try (Scratch scratch = new Scratch(ScratchProperty.folder(context))) {
            LiveKeys live = LiveKeysProperties.read(context, attributes, keys, scratch);
            if (live == null) {
                return "These attributes name no live keys";
            }
            return "Live keys: " + live.select(keys).rows().count();
        }
    }
}
