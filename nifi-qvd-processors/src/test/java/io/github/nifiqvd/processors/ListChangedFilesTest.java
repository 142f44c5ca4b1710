package io.github.nifiqvd.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.nifi.components.state.Scope;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListChangedFilesTest {
    private final TestRunner runner = TestRunners.newTestRunner(ListChangedFiles.class);
    private final Instant now = Instant.now();

    @TempDir
    Path folder;

    @BeforeEach
    void configure() {
        runner.setProperty(ListChangedFiles.INPUT_DIRECTORY, folder.toString());
        runner.setProperty(ListChangedFiles.MINIMUM_FILE_AGE, "1 hour");
    }

    @Test
    void listsEachVersionOnceWhateverItsTime() throws IOException {
        write("b.csv", "1", 1);
        assertThat(listed()).containsExactly("b.csv");
        assertThat(listed()).isEmpty();

        write("a.csv", "1", 400);
        write("future.csv", "1", -400);
        assertThat(listed()).containsExactly("a.csv", "future.csv");

        write("a.csv", "12", 400);
        write("b.csv", "2", 2);
        assertThat(listed()).containsExactly("a.csv", "b.csv");
    }

    @Test
    void waitsUntilAFileIsLeftAlone() throws IOException {
        write("a.csv", "1", 0);
        assertThat(listed()).isEmpty();

        runner.setProperty(ListChangedFiles.MINIMUM_FILE_AGE, "0 sec");
        assertThat(listed()).containsExactly("a.csv");
    }

    @Test
    void passesOverFoldersAndHiddenFiles() throws IOException {
        write(".a.csv", "1", 1);
        Files.setLastModifiedTime(Files.createDirectory(folder.resolve("old")), FileTime.fromMillis(0));
        assertThat(listed()).isEmpty();
    }

    @Test
    void forgetsFilesThatAreGone() throws IOException {
        write("a.csv", "1", 1);
        listed();
        Files.delete(folder.resolve("a.csv"));

        assertThat(listed()).isEmpty();
        assertThat(runner.getStateManager().getState(Scope.CLUSTER).toMap()).isEmpty();
    }

    private void write(String name, String content, int daysAgo) throws IOException {
        Files.setLastModifiedTime(
                Files.writeString(folder.resolve(name), content), FileTime.from(now.minus(Duration.ofDays(daysAgo))));
    }

    private List<String> listed() {
        runner.clearTransferState();
        runner.run();
        return runner.getFlowFilesForRelationship(ListChangedFiles.SUCCESS).stream()
                .map(flowFile -> flowFile.getAttribute("filename"))
                .toList();
    }
}
