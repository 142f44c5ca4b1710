package io.github.nifiqvd.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.storage.Scratch;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "qvd.shared", matches = ".+")
class ReferenceLintTest {
    @Test
    void reportsAFaultAndThenPassesASoundFile() {
        try (Scratch scratch = new Scratch(null)) {
            byte[] qvd = Tables.bytes(Tables.table(scratch, "id", Tables.row(1)));

            assertThat(ReferenceLint.findings(Arrays.copyOf(qvd, qvd.length + 1)))
                    .containsExactly("'bytes follow the rows'");
            assertThat(ReferenceLint.findings(qvd)).isEmpty();
        }
    }
}
