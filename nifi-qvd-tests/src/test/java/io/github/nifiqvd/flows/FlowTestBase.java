package io.github.nifiqvd.flows;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.demo.TextTable;
import io.github.nifiqvd.server.Flow;
import io.github.nifiqvd.server.Outcome;
import io.github.nifiqvd.server.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;

/** Gives each test a folder, and takes its flows off the shared canvas afterwards. */
abstract class FlowTestBase {
    private final List<Flow> flows = new ArrayList<>();
    Path folder;

    @BeforeEach
    void createFolder(TestInfo test) throws IOException {
        folder = Project.emptyFolder(
                "flow-tests/" + test.getTestMethod().orElseThrow().getName());
    }

    @AfterEach
    void removeFlows() {
        flows.forEach(Flow::close);
    }

    Flow template(String name) throws IOException {
        flows.add(Flow.importTemplate(SharedNiFi.get(), name));
        return flows.getLast();
    }

    /** A conversion between two subfolders, which reads each file as soon as it is there. */
    Flow conversion(String name, String input, String output) throws IOException {
        return template(name)
                .set(Map.of(
                        "Input Folder",
                                Files.createDirectories(folder.resolve(input)).toString(),
                        "Output Folder", folder.resolve(output).toString(),
                        "Minimum File Age", "0 sec"));
    }

    /** For a run whose rows the test does not compare. */
    static Outcome runInto(Path qvd, Flow flow) {
        Outcome outcome = flow.run();
        assertThat(QvdLint.findings(qvd)).isEmpty();
        return outcome;
    }

    static void assertHolds(TextTable expected, Path... qvds) {
        assertThat(TextTable.of(qvds).differencesFrom(expected)).isEmpty();
        assertThat(qvds).allSatisfy(qvd -> assertThat(QvdLint.findings(qvd)).isEmpty());
    }
}
