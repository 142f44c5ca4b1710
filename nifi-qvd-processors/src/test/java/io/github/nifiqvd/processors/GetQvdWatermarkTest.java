package io.github.nifiqvd.processors;

import static io.github.nifiqvd.processors.LoadFlow.error;
import static io.github.nifiqvd.processors.LoadFlow.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GetQvdWatermarkTest {
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2024-07-07T15:00:00.9Z"), ZoneOffset.UTC);

    @TempDir
    Path folder;

    @Test
    void aMissingQvdMeansAFullReadUpToNowInTheSourcesZone() {
        assertThat(outcome(flow("Time Zone", "Europe/Stockholm").source, "full").getAttributes())
                .containsEntry("qvd.delta.full", "true")
                .containsEntry("qvd.delta.to", "2024-07-07 17:00:00")
                .doesNotContainKey("qvd.delta.from");
    }

    @Test
    void goesOnFromAScriptsTagLessTheBuffer() throws IOException {
        store("Orders", "Checked_20240707120000");
        LoadFlow flow = flow("Buffer Time", "1 hour", "Last Checked Tag", "Checked");
        outcome(flow.source, "incremental").assertAttributeEquals("qvd.delta.from", "2024-07-07 11:00:00");
        assertThat(LoadFlow.verify(flow.source))
                .containsExactly("SUCCESSFUL: The next run would read from 2024-07-07 11:00:00");
        outcome(flow.reading("Force Full Load", "true").source, "full");
    }

    @Test
    void theEarliestOfSeveralOutputsCounts() throws IOException {
        String outputs = store("A", "LastChecked_20240707120000") + ", " + store("B", "LastChecked_20240707100000");
        outcome(flow().reading("QVD Path", outputs).source, "incremental")
                .assertAttributeEquals("qvd.delta.from", "2024-07-07 09:50:00");
        outcome(flow().reading("QVD Path", outputs + "\n" + store("C", "$key")).source, "full");
    }

    @Test
    void followsTheEarliestInputUntilOneIsReadInFull() throws IOException {
        Path input = store("A", "LastChecked_20240707120000");
        LoadFlow flow = flow().merging("Key Fields", "id")
                .reading(
                        "Last Check Type",
                        "Inputs",
                        "Input QVD Paths",
                        input + "," + store("B", "LastChecked_20240707100000"));
        MockFlowFile window = outcome(flow.source, "full");
        window.assertAttributeEquals("qvd.delta.to", "2024-07-07 10:00:00");
        flow.merge(content(1), window.getAttributes(), "success");
        outcome(flow.source, "incremental").assertAttributeEquals("qvd.delta.from", "2024-07-07 09:50:00");

        new LoadFlow(new GetQvdWatermark(), input)
                .merging("Key Fields", "id")
                .merge(content(2), Map.of("qvd.delta.full", "true", "qvd.delta.to", "2024-07-07 13:00:00"), "success");
        outcome(flow.source, "full");
    }

    @Test
    void aRunWhoseInputWasRestoredMeanwhileIsRefused() throws IOException {
        Path input = store("A", "LastChecked_20240707120000");
        LoadFlow flow = flow().merging("Key Fields", "id")
                .reading("Last Check Type", "Inputs", "Input QVD Paths", input.toString());
        Map<String, String> window = outcome(flow.source, "full").getAttributes();
        store("A", "LastChecked_20240707115900");
        assertThat(error(flow.merge(content(1), window, "failure"))).contains("A.qvd was restored");
        store("A", "LastChecked_20240707130000");
        flow.merge(content(1), window, "success");
    }

    @Test
    void anInputThatWasRestoredAndCaughtUpDuringARunCausesAFullOne() throws IOException {
        Path input = store("A", "LastChecked_20240707100000");
        Files.setLastModifiedTime(input, FileTime.from(CLOCK.instant()));
        LoadFlow flow = flow().merging("Key Fields", "id")
                .reading("Last Check Type", "Inputs", "Input QVD Paths", input.toString());
        Map<String, String> window = outcome(flow.source, "full").getAttributes();

        // What was fetched in between may be of any age.
        store("A", "LastChecked_20240707100000");
        flow.merge(content(1), window, "success");

        flow.merge(content(2), outcome(flow.source, "full").getAttributes(), "success");
        outcome(flow.source, "incremental");
    }

    @Test
    void withNoZoneTheNextRunStartsBeforeTheTimeInAnyZone() {
        LoadFlow flow = flow().merging("Key Fields", "id");
        flow.merge(content(1), outcome(flow.source, "full").getAttributes(), "success");
        outcome(flow.source, "incremental").assertAttributeEquals("qvd.delta.from", "2024-07-07 02:50:00");
    }

    @Test
    void anInputWithoutATagMeansAFullRunAndAMissingOneAFailure() throws IOException {
        LoadFlow flow = flow().reading("Last Check Type", "Inputs", "Input QVD Paths", folder + "/A.qvd");
        assertThat(error(outcome(flow.source, "failure"))).contains("A.qvd does not exist");
        store("A", "$key");
        outcome(flow.source, "full").assertAttributeNotExists("qvd.delta.to");
    }

    @Test
    void anIncomingFlowFileKeepsItsContentAndLosesItsOldWindow() {
        LoadFlow flow = flow();
        flow.source.setIncomingConnection(true);
        flow.source.setNonLoopConnection(true);
        flow.source.enqueue("request", Map.of("qvd.delta.from", "2020-01-01 00:00:00", "fragment.index", "3"));
        MockFlowFile window = outcome(flow.source, "full");
        window.assertContentEquals("request");
        assertThat(window.getAttributes()).doesNotContainKeys("qvd.delta.from", "fragment.index");
    }

    @Test
    void anAttributeMayListPathsButNotSplitOne() throws IOException {
        String paths = store("A", "LastChecked_20240707120000") + "," + store("B", "LastChecked_20240707100000");
        outcome(sent(paths, folder + "/A.qvd\n${table}"), "incremental")
                .assertAttributeEquals("qvd.delta.from", "2024-07-07 09:50:00");
        assertThat(error(outcome(sent("Sales, EU", folder + "/${table}.qvd"), "failure")))
                .contains("puts a comma");
    }

    private TestRunner sent(String table, String qvdPath) {
        TestRunner source = flow().reading("QVD Path", qvdPath).source;
        source.setIncomingConnection(true);
        source.setNonLoopConnection(true);
        source.enqueue("", Map.of("table", table));
        return source;
    }

    private LoadFlow flow(String... watermarkProperties) {
        return new LoadFlow(new GetQvdWatermark(CLOCK), folder.resolve("Orders.qvd"), watermarkProperties);
    }

    private Path store(String name, String tag) throws IOException {
        return Files.write(folder.resolve(name + ".qvd"), content(1, tag));
    }

    private static byte[] content(int id, String... tags) {
        try (Scratch scratch = new Scratch(null)) {
            return Tables.bytes(
                    Tables.table(scratch, List.of(Field.named("id").withTags(List.of(tags))), List.of(Tables.row(id))));
        }
    }
}
