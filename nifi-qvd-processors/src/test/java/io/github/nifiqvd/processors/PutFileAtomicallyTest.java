package io.github.nifiqvd.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PutFileAtomicallyTest {
    private final TestRunner runner = TestRunners.newTestRunner(PutFileAtomically.class);

    @TempDir
    Path folder;

    @Test
    void createsTheFileAndItsFolders() {
        put("2026/a.csv");

        runner.assertAllFlowFilesTransferred(PutFileAtomically.SUCCESS, 1);
        assertThat(folder.resolve("out/2026/a.csv")).hasContent("new");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aReaderKeepsTheWholeOldVersion() throws IOException {
        Path file = existing("a.csv");
        try (InputStream reader = Files.newInputStream(file)) {
            put("a.csv");
            assertThat(reader).hasContent("old");
        }
        assertThat(file).hasContent("new");
    }

    @Test
    void clearsWhatACrashLeftOfThisFileOnly() throws IOException {
        existing(".a.csv.0123456789abcdef.partial");
        existing(".b.csv.0123456789abcdef.partial");
        put("a.csv");

        assertThat(folder.resolve("out").toFile().list())
                .containsExactlyInAnyOrder("a.csv", ".b.csv.0123456789abcdef.partial");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void followsALinkAndClearsWhatACrashLeftThere() throws IOException {
        Path real = Files.writeString(folder.resolve("real.csv"), "old");
        Files.createFile(folder.resolve(".real.csv.0123456789abcdef.partial"));
        Files.createSymbolicLink(Files.createDirectory(folder.resolve("out")).resolve("a.csv"), real);
        put("a.csv");

        assertThat(real).hasContent("new");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("out", "real.csv");
    }

    @Test
    void aSuccessDropsTheCauseOfAnEarlierFailure() {
        runner.setProperty(PutFileAtomically.FILE_PATH, folder + "/a.csv");
        runner.enqueue("new", Map.of(Failures.ATTRIBUTE, "The disk was full"));
        runner.run();

        runner.getFlowFilesForRelationship(PutFileAtomically.SUCCESS)
                .getFirst()
                .assertAttributeNotExists(Failures.ATTRIBUTE);
    }

    @Test
    void anExpressionThatFailsDoesNotBlockTheQueue() {
        runner.setProperty(PutFileAtomically.FILE_PATH, folder + "/${day:toDate('yyyy-MM-dd'):format('yyyy')}.csv");
        runner.enqueue("new", Map.of("filename", "a.csv", "day", "soon"));
        runner.run();

        runner.assertAllFlowFilesTransferred(PutFileAtomically.FAILURE, 1);
        assertThat(runner.getFlowFilesForRelationship(PutFileAtomically.FAILURE)
                        .getFirst()
                        .getAttribute(Failures.ATTRIBUTE))
                .contains("${day", "was not changed")
                .contains("soon");
    }

    @ParameterizedTest
    @CsvSource({"../a.csv, could lead out of its folder", "a.csv/b.csv, is in the way", "'', is a folder"})
    void namesTheCauseOfAFailure(String filename, String cause) throws IOException {
        Path file = existing("a.csv");
        put(filename);

        runner.assertAllFlowFilesTransferred(PutFileAtomically.FAILURE, 1);
        assertThat(runner.getFlowFilesForRelationship(PutFileAtomically.FAILURE)
                        .getFirst()
                        .getAttribute(Failures.ATTRIBUTE))
                .contains(cause);
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out");
    }

    private Path existing(String name) throws IOException {
        return Files.writeString(Files.createDirectories(folder.resolve("out")).resolve(name), "old");
    }

    private void put(String filename) {
        runner.setProperty(PutFileAtomically.FILE_PATH, folder + "/out/${filename}");
        runner.enqueue("new", Map.of("filename", filename));
        runner.run();
    }
}
