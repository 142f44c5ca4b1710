package io.github.nifiqvd.templates;

import java.util.List;

/**
 * A processor in a template's chain, and where each of its relationships leads.
 *
 * @param onward to the next step; those of the last step end there
 * @param dropped nowhere
 * @param retried back to the processor with growing pauses, and after the last attempt to the failure queue
 * @param failed to the failure queue
 */
record Step(Component processor, List<String> onward, List<String> dropped, List<String> retried, List<String> failed) {

    static Step of(Component processor, String... onward) {
        return new Step(processor, List.of(onward), List.of(), List.of(), List.of());
    }

    Step dropping(String... relationships) {
        return new Step(processor, onward, List.of(relationships), retried, failed);
    }

    Step retrying(String... relationships) {
        return new Step(processor, onward, dropped, List.of(relationships), failed);
    }

    Step failing(String... relationships) {
        return new Step(processor, onward, dropped, retried, List.of(relationships));
    }
}
