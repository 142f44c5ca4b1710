package io.github.nifiqvd.core.load.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.load.simulation.History.Without;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    private static final int HISTORIES = Integer.getInteger("qvd.histories", 20);
    private static final int FIRST_SEED = Integer.getInteger("qvd.seed", 0);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void oneMoreRunLeavesTheQvdEqualToTheSource(Scenario scenario) {
        int checks = 0;
        int partialChecks = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) {
            History history = new History(scenario, Without.NOTHING, seed, folder);
            history.live();
            checks += history.checks();
            partialChecks += history.partialChecks();
        }
        if (scenario != Scenario.FULL_LOAD) {
            assertThat(partialChecks).as("runs that did not read in full").isGreaterThan(checks / 3);
        }
    }

    @ParameterizedTest
    @CsvSource({"UPSERT, BUFFER", "INSERT_ONLY_BY_ID, BUFFER", "UPSERT, GAP_CHECK", "INSERT_ONLY_BY_TIME, GAP_CHECK"})
    void rowsAreLostWithoutAProtection(Scenario scenario, Without protection) {
        assertThatThrownBy(() -> {
                    for (int seed = 0; seed < 2000; seed++) {
                        new History(scenario, protection, seed, folder).live();
                    }
                })
                .hasMessageContaining("rows that the QVD lacks");
    }
}
