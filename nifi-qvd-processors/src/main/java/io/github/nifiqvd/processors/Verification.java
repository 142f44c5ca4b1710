package io.github.nifiqvd.processors;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.ConfigVerificationResult.Outcome;

/** The steps that the canvas shows when a user verifies a processor. Each builds on those before it. */
final class Verification {
    private final List<ConfigVerificationResult> results = new ArrayList<>();
    private boolean failed;

    /** @param check says what it found, or throws */
    Verification step(String name, Supplier<String> check) {
        ConfigVerificationResult.Builder result = new ConfigVerificationResult.Builder().verificationStepName(name);
        try {
            result.outcome(failed ? Outcome.SKIPPED : Outcome.SUCCESSFUL)
                    .explanation(failed ? "An earlier step failed" : check.get());
        } catch (RuntimeException e) {
            failed = true;
            result.outcome(Outcome.FAILED).explanation(Failures.describe(e));
        }
        results.add(result.build());
        return this;
    }

    List<ConfigVerificationResult> results() {
        return List.copyOf(results);
    }
}
