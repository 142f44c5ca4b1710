package io.github.nifiqvd.processors;

import static io.github.nifiqvd.processors.LoadFlow.error;
import static io.github.nifiqvd.processors.SourceDatabase.HSQLDB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Real faults of a small file system, which takes the right to mount one on Linux. */
@EnabledIfSystemProperty(named = "qvd.mounts", matches = "true")
class DiskFaultsTest {
    @TempDir
    Path folder;

    private LoadFlow flow;
    private MockFlowFile changes;
    private byte[] before;

    @BeforeEach
    void loadOntoASmallDisk() throws Exception {
        run("mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", folder);
        HSQLDB.create("invoices", "id INTEGER, modified TIMESTAMP");
        HSQLDB.execute("INSERT INTO invoices VALUES (1, NULL)");
        flow = LoadFlow.of(HSQLDB, folder.resolve("Invoices.qvd")).upserting().merging("Backups To Keep", "1");
        flow.run("success");
        before = Files.readAllBytes(flow.qvd);
        HSQLDB.execute("INSERT INTO invoices VALUES (2, NULL)");
        changes = flow.read();
    }

    @AfterEach
    void unmount() throws Exception {
        run("umount", "--recursive", folder);
    }

    @Test
    void aFullDisk() throws Exception {
        Path filler = Files.write(
                folder.resolve("filler"),
                new byte[(int) Files.getFileStore(folder).getUsableSpace()]);
        assertRetried("No space left on device");
        Files.delete(filler);
        assertRecovers();
    }

    @Test
    void aReadOnlyFolder() throws Exception {
        run("mount", "-o", "remount,ro", folder);
        assertRetried("Read-only file system");
        run("mount", "-o", "remount,rw", folder);
        assertRecovers();
    }

    /** Linux renames nothing onto a mount point, as Windows renames nothing onto an open file. */
    @Test
    void aRefusedRename() throws Exception {
        run("mount", "--bind", flow.qvd, flow.qvd);
        assertRetried("Device or resource busy");
        run("umount", flow.qvd);
        assertRecovers();
    }

    private void assertRetried(String cause) {
        assertThat(error(flow.merge(changes, "retry")))
                .startsWith("Invoices.qvd was not changed")
                .contains(cause);
        assertThat(flow.qvd).hasBinaryContent(before);
        assertThat(folder.toFile().list()).allMatch(name -> name.matches("Invoices.qvd|filler|.*\\.lock"));
    }

    private void assertRecovers() {
        flow.merge(changes, "success");
        assertThat(flow.rows("id")).containsExactly("1", "2");
    }

    private static void run(Object... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Arrays.stream(command).map(Object::toString).toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
