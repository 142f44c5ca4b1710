package io.github.nifiqvd.processors;

import static io.github.nifiqvd.core.Tables.dual;
import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.processors.LoadFlow.error;
import static io.github.nifiqvd.services.QvdServices.enable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.services.StrictCsvReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.nifi.provenance.ProvenanceEventType;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeQvdIncrementalTest {
    private static final Map<String, String> FULL =
            Map.of("qvd.delta.full", "true", "qvd.delta.to", "2024-07-07 12:00:00");
    private static final Map<String, String> PARTIAL =
            Map.of("qvd.delta.from", "2024-07-07 11:50:00", "qvd.delta.to", "2024-07-07 13:00:00");

    @TempDir
    Path folder;

    private LoadFlow flow;

    @BeforeEach
    void storeTwoRows() {
        flow = new LoadFlow(new GetQvdWatermark(), folder.resolve("Orders.qvd")).merging("Key Fields", "id");
        flow.merge(qvd("id,note", row(dual(1, "001"), "a"), row(2, "b")), FULL, "success");
        enable(flow.merge, "csv", new StrictCsvReader());
        flow.merging("Record Reader", "csv");
    }

    @Test
    void upsertsRecordsAndTellsWhatItDid() {
        flow.merge.clearProvenanceEvents();
        MockFlowFile merged = csv("ID,Note\n2,B\n3,c\n", PARTIAL, "success");

        assertThat(Tables.rows(flow.qvd))
                .containsExactly(row(dual(1, "001"), "a"), row(2, "B"), row(dual(3, "3"), "c"));
        assertThat(flow.tags()).contains("LastChecked_20240707130000").doesNotContain("LastChecked_20240707120000");
        assertThat(merged.getAttributes())
                .containsEntry("qvd.merge.inserted", "1")
                .containsEntry("qvd.merge.updated", "1")
                .containsEntry("qvd.merge.deleted", "0")
                .containsEntry("qvd.merge.total", "3");
        assertThat(flow.merge.getCounterValue("Rows Updated")).isEqualTo(1);
        assertThat(flow.merge.getProvenanceEvents())
                .filteredOn(event -> event.getEventType() == ProvenanceEventType.SEND)
                .singleElement()
                .satisfies(event -> assertThat(event.getTransitUri()).endsWith("/Orders.qvd"));
    }

    @Test
    void anOutOfDateChangeSetStillTellsTheTotal() {
        csv("id,note\n3,c\n", PARTIAL, "success");
        csv(
                        "id,note\n3,old\n",
                        Map.of("qvd.delta.from", "2024-07-07 11:50:00", "qvd.delta.to", "2024-07-07 12:30:00"),
                        "unchanged")
                .assertAttributeEquals("qvd.merge.total", "3");
        assertThat(flow.rows("note")).containsExactly("a", "b", "c");
    }

    @Test
    void withoutAWindowTheWatermarkStaysUnlessTheTableIsReplaced() {
        csv("id,note\n3,c\n", Map.of(), "success");
        assertThat(flow.tags()).contains("LastChecked_20240707120000");
        flow.merging("Merge Strategy", "Replace", "Delta Tag State Service", null);
        csv("id,note\n4,d\n", Map.of(), "success");
        assertThat(flow.tags()).noneMatch(tag -> tag.startsWith("LastChecked") || tag.startsWith("NifiDelta"));
    }

    @Test
    void withoutAServiceNothingIsStamped() {
        flow.merging("Delta Tag State Service", null);
        csv("id,note\n3,c\n", PARTIAL, "success");
        assertThat(flow.tags()).contains("LastChecked_20240707120000").doesNotContain("LastChecked_20240707130000");
    }

    @Test
    void keepsAsManyBackupsAsAsked() {
        flow.merging("Backups To Keep", "2");
        for (int id = 3; id < 6; id++) {
            csv("id,note\n" + id + ",x\n", Map.of(), "success");
        }
        assertThat(folder.toFile()
                        .listFiles(file -> file.length() > 0 && !file.getName().endsWith(".qvd")))
                .extracting(backup -> Tables.rows(backup.toPath()).size())
                .containsExactlyInAnyOrder(3, 4);
    }

    @Test
    void replaceRefusesAPartialWindow() {
        flow.merging("Merge Strategy", "Replace");
        assertThat(error(csv("id,note\n3,c\n", PARTIAL, "failure"))).contains("Replace needs all");
    }

    @Test
    void aFieldAddedByAPartialReadCausesOneFullRead() {
        csv("id,note,region\n3,c,north\n", PARTIAL, "success");
        csv("id,note,region\n2,b,south\n", LoadFlow.outcome(flow.source, "full").getAttributes(), "success");
        LoadFlow.outcome(flow.source, "incremental");
        assertThat(flow.rows("region")).containsExactlyInAnyOrder("null", "north", "south");
    }

    @Test
    void aReplayIsKnownByItsUuidAndNotByItsContent() {
        flow.merging("Merge Strategy", "Append", "Key Fields", null, "Delta Tag State Service", null);
        MockFlowFile first = csv("id,note\n3,c\n", Map.of(), "success");
        csv("id,note\n3,c\n", Map.of(), "success");
        flow.merge.enqueue(first);
        LoadFlow.outcome(flow.merge, "unchanged");
        assertThat(flow.rows("note")).containsExactly("a", "b", "c", "c");
    }

    @Test
    void appliesDebeziumEventsInTheOrderOfTheirSequence() {
        flow.merging("Merge Strategy", "Change Log", "Change Format", "Debezium", "Sequence Field", "__lsn");
        csv("id,note,__op,__deleted,__lsn\n3,new,u,false,10\n3,old,c,false,9\n1,,d,true,11\n", Map.of(), "success");
        assertThat(flow.rows("id", "note")).containsExactly("2|b", "3|new");
    }

    @Test
    void takesLiveKeysFromAnotherQvd() throws Exception {
        Path keys = folder.resolve("Keys.qvd");
        flow.merging("Live Keys QVD", keys.toString());
        assertThat(error(csv("id,note\n", Map.of(), "failure"))).contains("Keys.qvd does not exist");
        Files.write(keys, qvd("other,ID", row("x", 2)));
        csv("id,note\n", Map.of(), "success").assertAttributeEquals("qvd.merge.deleted", "1");
    }

    @Test
    void aScopeThatAnAttributeLeavesEmptyRemovesNothing() throws Exception {
        Path keys = Files.write(folder.resolve("Keys.qvd"), qvd("id", row(2)));
        flow.merging(
                "Live Keys QVD", keys.toString(), "Live Keys Scope Field", "id", "Live Keys Scope Start", "${start}");
        assertThat(error(csv("id,note\n", Map.of(), "failure"))).contains("Live Keys Scope Start is empty");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fragment.index | 0 | one fragment of a split result",
                "qvd.delta.from | 2024-07-07 11:50:00 | window is incomplete",
                "qvd.delta.to | yesterday | qvd.delta.to holds 'yesterday'",
                "qvd.merge.max.deleted.percent | 101 | from 0 to 100",
                "table | ../Orders | could lead out of its folder"
            })
    void aWrongAttributeIsAFailureThatNamesIt(String attribute, String value, String message) {
        flow.merging("QVD Path", folder + "/${table:replaceNull('Orders')}.qvd");
        assertThat(error(csv("id,note\n3,c\n", Map.of(attribute, value), "failure")))
                .contains(message);
        assertThat(flow.rows("note")).containsExactly("a", "b");
    }

    @Test
    void theOnlyFragmentOfAResultIsWhole() {
        csv("id,note\n3,c\n", Map.of("fragment.index", "0", "fragment.count", "1"), "success");
    }

    @Test
    void contentThatCannotBeReadIsAFailure() {
        assertThat(error(csv("id,note\n3,c,d\n", Map.of(), "failure"))).contains("the change set cannot be read");
        flow.merging("Record Reader", null);
        assertThat(error(csv("id,note\n3,c\n", Map.of(), "failure"))).contains("needs a Record Reader");
    }

    @Test
    void aDamagedQvdIsNoReasonToStartOver() throws Exception {
        Files.writeString(flow.qvd, "<?xml version=\"1.0\"?><QvdTableHeader>");
        assertThat(error(LoadFlow.outcome(flow.source, "failure"))).contains("Orders.qvd");
        assertThat(error(csv("id,note\n3,c\n", FULL, "failure"))).contains("Orders.qvd");
        assertThat(flow.qvd).content().endsWith("<QvdTableHeader>");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Key Fields=",
                "Key Fields=;Merge Strategy=Change Log",
                "Key Fields=;Merge Strategy=Append;Delete Flag Field=gone",
                "Key Fields=;Merge Strategy=Append;Live Keys QVD=k.qvd",
                "Live Keys Query=SELECT 1",
                "Live Keys Query=SELECT 1;Database Connection Pooling Service=pool;Live Keys QVD=k.qvd",
                "Live Keys QVD=k.qvd;Live Keys Scope Field=due",
                "Live Keys QVD=k.qvd;Live Keys Scope Start=2024-01-01",
                "Live Keys Scope Field=due;Live Keys Scope Start=2024-01-01",
                "Merge Strategy=Change Log;Change Format=Named Fields",
                "Segment Field=due",
                "QVD Path=Orders_*.qvd",
                "Max Deleted Percent=101"
            })
    void combinationsThatCannotWorkAreInvalid(String settings) {
        for (String setting : settings.split(";")) {
            flow.merging(setting.split("=", -1));
        }
        flow.merge.assertNotValid();
    }

    @Test
    void aHiddenPropertyHasNoEffect() {
        flow.merging("Delete Flag Field", "note", "Live Keys QVD", "absent.qvd", "Merge Strategy", "Replace");
        csv("id,note\n3,c\n", Map.of(), "success");
        assertThat(flow.rows("note")).containsExactly("c");
    }

    @Test
    void verifyChecksFolderKeysAndLiveKeys() throws Exception {
        Path keys = Files.write(folder.resolve("Keys.qvd"), qvd("id", row(2)));
        assertThat(LoadFlow.verify(flow.merging("Live Keys QVD", keys.toString()).merge))
                .allMatch(step -> step.startsWith("SUCCESSFUL"))
                .last()
                .asString()
                .endsWith("Live keys: 1");
        assertThat(LoadFlow.verify(flow.merging("Key Fields", "key").merge).get(1))
                .contains("FAILED", "'key'");
        assertThat(LoadFlow.verify(flow.merging("QVD Path", keys + "/Orders.qvd").merge)
                        .getFirst())
                .contains("FAILED", "is not a folder");
    }

    private MockFlowFile csv(String text, Map<String, String> attributes, String relationship) {
        return flow.merge(text.getBytes(UTF_8), attributes, relationship);
    }

    @SafeVarargs
    private static byte[] qvd(String names, List<Object>... rows) {
        try (Scratch scratch = new Scratch(null)) {
            return Tables.bytes(Tables.table(scratch, names, rows));
        }
    }
}
