package io.github.nifiqvd.processors;

import static io.github.nifiqvd.processors.LoadFlow.error;
import static io.github.nifiqvd.processors.SourceDatabase.ago;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.util.HashMap;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every change case, from QueryDatabaseDelta through MergeQvdIncremental, on every database. */
@ParameterizedClass
@MethodSource(SourceDatabase.ALL)
class DatabaseCasesTest {
    @Parameter
    SourceDatabase database;

    @TempDir
    Path folder;

    private LoadFlow flow;

    @BeforeEach
    void createInvoices() {
        database.create(
                "invoices", "id INTEGER, note VARCHAR(40), amount DECIMAL(10, 2), due DATE, modified $timestamp");
        database.execute(insert(1, ago(3000)), insert(2, ago(2000)), insert(3, ago(5)));
        flow = LoadFlow.of(database, folder.resolve("Invoices.qvd"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Column Maximum", "Run Time"})
    void upsertReadsOnlyWhatChanged(String lastCheckType) throws Exception {
        flow.upserting().reading("Last Check Type", lastCheckType);
        flow.run("success").assertAttributeEquals("qvd.delta.reason", "the QVD does not exist");
        database.execute(
                insert(4, ago(1)), "UPDATE invoices SET note = 'paid', modified = " + ago(1) + " WHERE id = 1");

        MockFlowFile merged = flow.run("success");

        assertThat(merged.getAttributes())
                .containsEntry("qvd.delta.full", "false")
                .containsEntry("record.count", "3")
                .containsEntry("qvd.merge.inserted", "1")
                .containsEntry("qvd.merge.updated", "1")
                .containsEntry("qvd.merge.total", "4");
        assertEqualsSource();
        assertIdle();
    }

    @ParameterizedTest
    @ValueSource(strings = {"modified", "id"})
    void aTransactionThatCommitsAfterARunHasPassedItIsNotLost(String column) throws Exception {
        flow.upserting().reading("Watermark Column", column).run("success");
        try (Connection slow = database.connect(database.zone)) {
            slow.setAutoCommit(false);
            SourceDatabase.execute(slow, insert(4, ago(4)));
            database.execute(insert(5, ago(0)));
            flow.run("success");
            assertThat(flow.rows("id")).containsExactlyInAnyOrder("1", "2", "3", "5");
            slow.commit();
        }
        flow.run("success").assertAttributeEquals("qvd.delta.full", "false");
        assertEqualsSource();
    }

    @Test
    void rowsWithNoTimeOrAFutureOneNeitherAreMissedNorHideOthers() {
        database.execute(insert(4, "NULL"), insert(5, ago(-90)));
        flow.upserting().run("success");
        database.execute(insert(6, ago(0)), insert(7, "NULL"), "UPDATE invoices SET note = 'late' WHERE id IN (4, 5)");
        flow.run("success").assertAttributeEquals("qvd.delta.full", "false");
        assertEqualsSource();
    }

    /** The rows are stamped three hours behind the database's clock, to which a time 90 minutes ahead looks past. */
    @ParameterizedTest
    @ValueSource(strings = {"Column Maximum", "Run Time"})
    void aFutureTimeInAZoneBehindTheClockHidesNoRow(String lastCheckType) throws Exception {
        database.execute("DELETE FROM invoices WHERE id = 3", insert(4, ago(180 - 90)));
        flow.upserting().reading("Last Check Type", lastCheckType).run("success");
        database.execute(insert(5, ago(180)));
        flow.run("success").assertAttributeEquals("qvd.delta.full", "false");
        assertEqualsSource();
        assertIdle();
    }

    @Test
    void aNamedZoneSavesReadingTheLastHoursAgain() {
        database.execute(insert(4, ago(180)));
        flow = LoadFlow.of(database, flow.qvd, "Time Zone", "UTC" + database.zone);
        flow.upserting().run("success");
        flow.run("unchanged").assertAttributeEquals("record.count", "1");
    }

    @Test
    void deletingTheNewestRowLeavesTheWatermark() {
        String watermark = flow.upserting().withLiveKeys().run("success").getAttribute("qvd.delta.to");
        database.execute("DELETE FROM invoices WHERE id = 3");
        flow.run("success").assertAttributeEquals("qvd.delta.to", watermark);
        assertEqualsSource();
    }

    @ParameterizedTest
    @ValueSource(strings = {"modified", "id"})
    void appendWithoutKeysKeepsIdenticalRowsAndAddsNoOverlap(String column) throws Exception {
        flow.reading("Watermark Column", column)
                .merging("Merge Strategy", "Append")
                .run("success");
        database.execute("INSERT INTO invoices SELECT * FROM invoices WHERE id = 3", insert(4, ago(0)));
        flow.run("success").assertAttributeEquals("qvd.merge.inserted", "2");
        assertEqualsSource();
        assertIdle();
    }

    @Test
    void liveKeysRemoveOnlyRowsInScope() {
        flow.upserting()
                .withLiveKeys()
                .merging("Live Keys Scope Field", "due", "Live Keys Scope Start", "2024-02-01")
                .run("success");
        database.execute("DELETE FROM invoices WHERE id IN (1, 2)");
        flow.run("success").assertAttributeEquals("qvd.merge.deleted", "1");
        assertThat(flow.rows("id")).containsExactly("1", "3");
    }

    @Test
    void liveKeysBringInABackdatedRowWithOneFullRead() throws Exception {
        flow.upserting().withLiveKeys().run("success");
        database.execute(insert(4, ago(5000)));
        flow.run("success");
        flow.run("success");
        flow.run("success").assertAttributeEquals("qvd.delta.full", "true");
        assertEqualsSource();
        assertIdle();
    }

    @Test
    void anEmptiedSourceWaitsForAPerson() {
        flow.upserting().withLiveKeys().run("success");
        database.execute("DELETE FROM invoices");
        MockFlowFile refused = flow.run("failure");
        assertThat(error(refused)).startsWith("Invoices.qvd was not changed").contains("Max Deleted Percent");
        assertThat(flow.rows("id")).hasSize(3);

        Map<String, String> approved = new HashMap<>(refused.getAttributes());
        approved.put("qvd.merge.max.deleted.percent", "100");
        flow.merge(refused.toByteArray(), approved, "success").assertAttributeNotExists("qvd.error.message");
        assertThat(flow.rows("id")).isEmpty();
    }

    @Test
    void aFlaggedRowGoesThoughItsTimeStayed() throws Exception {
        database.execute("ALTER TABLE invoices ADD deleted BOOLEAN DEFAULT FALSE");
        flow.upserting()
                .reading("Always Read Condition", "deleted = TRUE")
                .merging("Delete Flag Field", "deleted")
                .run("success");
        database.execute("UPDATE invoices SET deleted = TRUE WHERE id = 1");
        flow.run("success");
        assertThat(flow.rows("id")).containsExactly("2", "3");
        assertIdle();
    }

    @Test
    void aLogOfKeysStandsInForAModificationTime() throws Exception {
        database.create("invoices_log", "seq INTEGER, invoice_id INTEGER");
        database.execute("INSERT INTO invoices_log VALUES (1, 3)");
        flow.reading("Watermark Column", "change_seq", "Change Query", """
                        SELECT l.seq AS change_seq, CASE WHEN i.id IS NULL THEN 'D' ELSE 'U' END AS change_op,
                            l.invoice_id AS id, i.note, i.amount, i.due, i.modified
                        FROM invoices_log l LEFT JOIN invoices i ON i.id = l.invoice_id""")
                .merging("Merge Strategy", "Change Log", "Key Fields", "id", "Change Format", "Named Fields")
                .merging("Operation Field", "change_op", "Sequence Field", "change_seq")
                .run("success");
        database.execute(
                "DELETE FROM invoices WHERE id = 1",
                "UPDATE invoices SET id = 9 WHERE id = 2",
                "INSERT INTO invoices_log VALUES (2, 1), (3, 2), (4, 9)");
        flow.run("success").assertAttributeEquals("qvd.delta.full", "false");
        assertEqualsSource();
        assertIdle();

        // The log is truncated with a change that no run has read, and its numbers start over.
        database.execute(
                insert(4, "NULL"),
                "DELETE FROM invoices_log",
                insert(5, "NULL"),
                "INSERT INTO invoices_log VALUES (1, 5)");
        flow.run("success").assertAttributeEquals("qvd.delta.full", "true");
        assertEqualsSource();
        assertIdle();
    }

    @Test
    void replicateChangesFollowTheFullLoadUntilTheyArePurged() throws Exception {
        followReplicate();
        database.execute(
                capture(2, "B", "ff", 2),
                "UPDATE invoices SET id = 9, amount = 5 WHERE id = 2",
                // Column 4 of the change table, the note, plays a LOB that the update left out.
                capture(2, "U", "ef", 9).replace("note,", "NULL,"),
                capture(3, "D", "ff", 1),
                "DELETE FROM invoices WHERE id = 1");
        flow.run("success").assertAttributeEquals("qvd.delta.full", "false");
        assertEqualsSource();
        assertIdle();

        database.execute(insert(4, ago(0)), "DELETE FROM invoices__ct", insert(5, ago(0)), capture(5, "I", "ff", 5));
        assertThat(flow.run("success").getAttribute("qvd.delta.reason")).contains("no longer reaches back");
        assertEqualsSource();
        assertIdle();
    }

    @Test
    void aReplayedKeyChangeDoesNotTakeTheLobOfTheOldKeysNewRow() {
        followReplicate();
        moveToAFreedKeyAndReuseTheOld();
        MockFlowFile changes = flow.read();
        flow.merge(changes, "success");
        flow.merge(changes, "unchanged");
        assertEqualsSource();
    }

    @Test
    void aKeyThatIsReusedDuringTheFullReadGetsNoOtherRowsLob() throws Exception {
        followReplicateWhile(this::moveToAFreedKeyAndReuseTheOld);
        flow.run("success");
        assertEqualsSource();
        assertIdle();
    }

    @Test
    void otherChangesDuringTheFullReadCauseNoSecondOne() {
        followReplicateWhile(() -> database.execute(
                capture(2, "B", "ff", 2),
                "UPDATE invoices SET amount = 5 WHERE id = 2",
                capture(2, "U", "ef", 2).replace("note,", "NULL,")));
        flow.run("unchanged").assertAttributeEquals("qvd.delta.full", "false");
        assertEqualsSource();
    }

    @Test
    void aPurgeBetweenTheWindowAndTheReadLosesNothing() {
        followReplicate();
        database.execute(insert(4, ago(0)), capture(2, "I", "ff", 4), insert(5, ago(0)), capture(3, "I", "ff", 5));
        before("(?s).*IS NULL.*", () -> database.execute("DELETE FROM invoices__ct WHERE id < 5"));
        flow.run("success");
        assertEqualsSource();
    }

    @Test
    void storedChangesOutliveThePurgeOfTheirTable() throws Exception {
        createChangeTable();
        flow.reading("Table Name", "invoices__ct", "Watermark Column", "header__change_seq")
                .merging("Merge Strategy", "Append")
                .run("success");
        database.execute("DELETE FROM invoices__ct", capture(2, "B", "ff", 1), capture(2, "U", "ff", 1));
        flow.run("success");
        assertThat(flow.rows("header__change_oper", "id")).containsExactlyInAnyOrder("I|3", "B|1", "U|1");
        assertIdle();
    }

    @Test
    void aFullLoadNeedsNoKey() {
        flow.merging("Merge Strategy", "Replace").run("success");
        database.execute("DELETE FROM invoices WHERE id = 1", insert(2, "NULL"));
        flow.run("success");
        assertEqualsSource();
        flow.run("unchanged");
    }

    @Test
    void aRowWhoseMonthChangesLeavesItsSegment() throws Exception {
        flow = LoadFlow.of(database, folder.resolve("Invoices_*.qvd"))
                .upserting()
                .merging("Segment Field", "due", "Segment By", "Month");
        flow.run("success");
        database.execute(
                insert(13, ago(1)), "UPDATE invoices SET due = '2024-03-09', modified = " + ago(0) + " WHERE id = 1");
        flow.run("success").assertAttributeEquals("qvd.delta.full", "false");
        assertThat(LoadFlow.rows(folder.resolve("Invoices_2024-01.qvd"), "id")).containsExactly("13");
        assertThat(LoadFlow.rows(folder.resolve("Invoices_2024-03.qvd"), "id")).containsExactlyInAnyOrder("1", "3");
        flow.run("unchanged");

        Files.delete(folder.resolve("Invoices_2024-02.qvd"));
        flow.run("success").assertAttributeEquals("qvd.delta.full", "true");
        assertThat(LoadFlow.rows(folder.resolve("Invoices_2024-02.qvd"), "id")).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Upsert", "Append"})
    void aNewColumnIsFilledInForOldRows(String strategy) throws Exception {
        flow.upserting().merging("Merge Strategy", strategy).run("success");
        database.execute("ALTER TABLE invoices ADD region VARCHAR(9)", "UPDATE invoices SET region = 'north'");
        flow.run("success");
        assertThat(flow.rows("id", "region")).containsExactlyInAnyOrder("1|north", "2|north", "3|north");
        assertIdle();
    }

    @Test
    void aChangeSetThatWouldLeaveAGapInARestoredFileIsRefused() throws Exception {
        database.execute("DELETE FROM invoices WHERE id = 3");
        flow.upserting().run("success");
        Path backup = Files.copy(flow.qvd, folder.resolve("backup"));
        database.execute(insert(3, ago(1000)), insert(4, ago(5)));
        flow.run("success");
        MockFlowFile waiting = flow.read();
        Files.move(backup, flow.qvd, StandardCopyOption.REPLACE_EXISTING);

        assertThat(error(flow.merge(waiting, "failure"))).contains("would leave a gap");
        flow.run("success");
        assertEqualsSource();
    }

    @Test
    void anOvertakenChangeSetIsOutOfDate() {
        flow.upserting().run("success");
        MockFlowFile overtaken = flow.read();
        database.execute("UPDATE invoices SET note = 'paid', modified = " + ago(0) + " WHERE id = 3");
        flow.run("success");
        flow.merge(overtaken, "unchanged");
        assertEqualsSource();
    }

    @Test
    void aCustomQueryIsNarrowedAndChangingItReadsInFull() {
        flow.upserting()
                .reading("Table Name", null, "Custom Query", "SELECT id, note, modified FROM invoices -- all;")
                .reading("Columns to Return", "id, note", "Additional WHERE Clause", "id = 1 OR id = 3")
                .reading("Transaction Isolation Level", "Repeatable Read", "Query Timeout", "1 min")
                .run("success");
        flow.run("unchanged").assertAttributeEquals("record.count", "1");
        flow.reading("Additional WHERE Clause", null).run("success").assertAttributeEquals("qvd.delta.full", "true");
        assertThat(flow.rows("id")).containsExactlyInAnyOrder("1", "2", "3");
    }

    private void assertEqualsSource() {
        assertThat(flow.rows("id", "note", "amount", "due"))
                .containsExactlyInAnyOrderElementsOf(database.rows("SELECT id, note, amount, due FROM invoices"));
    }

    private void assertIdle() throws Exception {
        byte[] before = Files.readAllBytes(flow.qvd);
        flow.run("unchanged").assertAttributeEquals("qvd.delta.full", "false");
        assertThat(flow.qvd).hasBinaryContent(before);
    }

    private void followReplicate() {
        createChangeTable();
        flow.reading("Change Table Name", "invoices__ct")
                .merging("Merge Strategy", "Change Log", "Key Fields", "id")
                .run("success");
    }

    /** The changes come between the noting of the position and the full read. */
    private void followReplicateWhile(Runnable changes) {
        flow.reading("Transaction Isolation Level", "Read Committed");
        before("SELECT \\* FROM invoices(\n--.*)?", changes);
        followReplicate();
        flow.connector = database::connect;
    }

    private void before(String queryPattern, Runnable action) {
        flow.connector = () -> {
            Connection connection = database.connect();
            return (Connection) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Connection.class}, (_, method, arguments) -> {
                        if (method.getName().equals("prepareStatement")
                                && arguments[0].toString().matches(queryPattern)) {
                            action.run();
                        }
                        return method.invoke(connection, arguments);
                    });
        };
    }

    private void moveToAFreedKeyAndReuseTheOld() {
        database.execute(
                capture(2, "D", "ff", 1),
                "DELETE FROM invoices WHERE id = 1",
                capture(3, "B", "ff", 2),
                "UPDATE invoices SET id = 1 WHERE id = 2",
                capture(3, "U", "ef", 1).replace("note,", "NULL,"),
                insert(2, ago(0)).replace("note 2", "another"),
                capture(4, "I", "ff", 2));
    }

    private void createChangeTable() {
        database.create("invoices__ct", """
                header__change_seq VARCHAR(35), header__change_oper VARCHAR(1), header__change_mask $binary,
                id INTEGER, note VARCHAR(40), amount DECIMAL(10, 2), due DATE, modified $timestamp""");
        database.execute(capture(1, "I", "ff", 3));
    }

    private String capture(int sequence, String operation, String mask, int id) {
        return "INSERT INTO invoices__ct SELECT '20240707120000%021d', '%s', %s, id, note, amount, due, modified"
                        .formatted(sequence, operation, database.bytes(mask))
                + " FROM invoices WHERE id = " + id;
    }

    private static String insert(int id, String modified) {
        return "INSERT INTO invoices (id, note, amount, due, modified) VALUES (%d, 'note %d', %d.50, '2024-%02d-15', %s)"
                .formatted(id, id, id, (id - 1) % 12 + 1, modified);
    }
}
