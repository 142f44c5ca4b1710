package io.github.nifiqvd.processors;

import static io.github.nifiqvd.processors.LoadFlow.outcome;
import static io.github.nifiqvd.processors.SourceDatabase.HSQLDB;
import static io.github.nifiqvd.services.QvdServices.enable;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.services.StrictCsvReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * QVDs that each release wrote from the rows 1 and 2 below, with each kind of tag. Users keep such files for years, so
 * every release must go on from them. Add files for new kinds, and never write these again.
 */
class StoredTagsTest {
    private static final Path STORED = Path.of("src/test/resources/stored");

    @TempDir
    Path folder;

    @BeforeEach
    void copyFilesAndCreateInvoices() throws IOException {
        try (Stream<Path> files = Files.walk(STORED)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        HSQLDB.create("invoices", "id INTEGER, modified TIMESTAMP, zoned TIMESTAMP WITH TIME ZONE, code VARCHAR(9)");
        HSQLDB.execute(
                "INSERT INTO invoices VALUES (1, '2024-06-01 12:00:00', '2024-06-01 12:00:00+02:00', 'A-1')",
                "INSERT INTO invoices VALUES (2, '2024-07-07 12:00:00', '2024-07-07 12:00:00+02:00', 'Å-2')");
    }

    @ParameterizedTest
    @CsvSource({
        "time.qvd, modified, 2024-07-07 11:50:00",
        "zoned-time.qvd, zoned, 2024-07-07 09:50:00",
        "number.qvd, id, -998",
        "text.qvd, code, Å-2"
    })
    void goesOnFromEachKindOfPosition(String file, String column, String from) {
        insertThirdRow();
        LoadFlow flow = flow(file).reading("Watermark Column", column);
        flow.run("success").assertAttributeEquals("qvd.delta.from", from);
        assertThat(flow.rows("id")).containsExactly("1", "2", "3");
    }

    @Test
    void goesOnFromSegmentsUnlessOneIsMissing() throws IOException {
        LoadFlow flow = flow("segment_*.qvd").merging("Segment Field", "modified");
        flow.run("unchanged").assertAttributeEquals("qvd.delta.from", "2024-07-07 11:50:00");
        Files.delete(folder.resolve("segment_2024-06.qvd"));
        assertThat(flow.run("success").getAttribute("qvd.delta.reason")).startsWith("a segment was");
    }

    @Test
    void knowsAReplay() {
        LoadFlow flow = fromCsv(flow("replay.qvd")).merging("Merge Strategy", "Append", "Key Fields", null);
        flow.merge.enqueue("id\n1\n2\n").putAttributes(Map.of("uuid", "00000000-0000-4000-8000-000000000001"));
        outcome(flow.merge, "unchanged");
    }

    /** The live keys had the key 3, and the QVD did not. */
    @Test
    void readsInFullIfASuspectedKeyIsStillMissing() {
        HSQLDB.execute("INSERT INTO invoices (id, modified) VALUES (3, '2020-01-01 00:00:00')");
        LoadFlow flow = flow("suspect.qvd").withLiveKeys();
        flow.run("success").assertAttributeEquals("qvd.delta.full", "false");
        flow.run("success").assertAttributeEquals("qvd.delta.full", "true");
    }

    /** A full read did not bring the live key 3. */
    @Test
    void anExcusedKeyCausesNoFullRead() {
        flow("excused.qvd")
                .withLiveKeys()
                .merging("Live Keys Query", "SELECT id FROM invoices UNION VALUES (3)")
                .run("unchanged")
                .assertAttributeEquals("qvd.delta.full", "false");
    }

    /** A partial read brought row 2 and the new field. */
    @Test
    void fillsInAFieldThatWasAdded() {
        LoadFlow flow = fromCsv(opening("unfilled.qvd", "2024-07-07T14:00Z")).merging("Merge Strategy", "Append");
        flow.merge.enqueue(
                "id,region\n1,north\n2,south\n", outcome(flow.source, "full").getAttributes());
        outcome(flow.merge, "success");
        assertThat(flow.rows("id", "region")).containsExactlyInAnyOrder("1|north", "2|south");
    }

    /** The offset went from +02:00 to +01:00 at noon. */
    @Test
    void startsEarlierAfterAClockChange() {
        outcome(opening("clock-change.qvd", "2024-07-07T12:20+01:00").source, "incremental")
                .assertAttributeEquals("qvd.delta.from", "2024-07-07 10:50:00");
    }

    /** Read at 12:00 UTC with no zone named. */
    @Test
    void startsAtTheFloor() {
        outcome(opening("floor.qvd", "2024-07-07T14:00Z").source, "incremental")
                .assertAttributeEquals("qvd.delta.from", "2024-07-06 23:50:00");
    }

    /** The full read that added the region lacked row 1. */
    @Test
    void knowsARowThatWasStoredBeforeAField() {
        LoadFlow flow = fromCsv(opening("late.qvd", "2024-07-07T14:00Z")).merging("Merge Strategy", "Append");
        flow.merge.enqueue(
                "id,region\n1,north\n", outcome(flow.source, "incremental").getAttributes());
        outcome(flow.merge, "success");
        assertThat(flow.rows("id", "region")).containsExactlyInAnyOrder("1|north", "2|south");
    }

    @Test
    void followsTheEditionOfAnInput() {
        LoadFlow flow = opening("derived.qvd", "2024-07-07T14:00Z")
                .reading("Last Check Type", "Inputs", "Input QVD Paths", folder + "/time.qvd");
        outcome(flow.source, "incremental").assertAttributeEquals("qvd.delta.from", "2024-07-07 11:50:00");
    }

    private LoadFlow flow(String file) {
        return LoadFlow.of(HSQLDB, folder.resolve(file)).upserting();
    }

    private LoadFlow opening(String file, String now) {
        OffsetDateTime time = OffsetDateTime.parse(now);
        return new LoadFlow(new GetQvdWatermark(Clock.fixed(time.toInstant(), time.getOffset())), folder.resolve(file));
    }

    private static LoadFlow fromCsv(LoadFlow flow) {
        enable(flow.merge, "csv", new StrictCsvReader());
        return flow.merging("Record Reader", "csv");
    }

    private static void insertThirdRow() {
        HSQLDB.execute("INSERT INTO invoices VALUES (3, '2024-07-07 11:55:00', '2024-07-07 11:55:00+02:00', 'Å-3')");
    }
}
