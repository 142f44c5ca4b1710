package io.github.nifiqvd.processors;

import static io.github.nifiqvd.processors.LoadFlow.error;
import static io.github.nifiqvd.processors.LoadFlow.outcome;
import static io.github.nifiqvd.processors.SourceDatabase.HSQLDB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryDatabaseDeltaTest {
    private static final String SECRET = "s3cret";

    @TempDir
    Path folder;

    private LoadFlow flow;

    @BeforeEach
    void createInvoices() {
        HSQLDB.create("invoices", "id INTEGER, modified TIMESTAMP");
        HSQLDB.execute("INSERT INTO invoices VALUES (1, '2024-07-01 12:00:00'), (2, '2024-07-07 11:55:00')");
        flow = LoadFlow.of(HSQLDB, folder.resolve("Invoices.qvd")).upserting();
    }

    @Test
    void takesOverAScriptsQvdWithoutShowingItsLineage() throws Exception {
        try (Scratch scratch = new Scratch(null)) {
            Field id = Field.named("Id").withTags(List.of("$key", "LastChecked_20240707120000"));
            Table table = Tables.table(scratch, List.of(id, Field.named("Modified")), List.of(Tables.row(7, null)));
            List<TableInfo.Lineage> lineage = List.of(new TableInfo.Lineage("ODBC;PWD=" + SECRET, "SELECT 1"));
            Files.write(
                    flow.qvd, Tables.bytes(table.withInfo(new TableInfo("Invoices", "", List.of(), lineage, "", ""))));
        }
        MockFlowFile merged = flow.run("success");

        merged.assertAttributeEquals("qvd.delta.from", "2024-07-07 11:50:00");
        assertThat(flow.rows("id")).containsExactly("7", "2");
        assertThat(flow.tags()).contains("$key", "LastChecked_20240707120000", "LastUpdated_20240707115500");
        assertThat(new String(Files.readAllBytes(flow.qvd), UTF_8)).contains(SECRET);
        assertNotShown(merged);
    }

    @Test
    void aScriptsTagMayBeInAnyZoneIfTheColumnHasOne() throws Exception {
        HSQLDB.create("invoices", "id INTEGER, modified TIMESTAMP WITH TIME ZONE");
        HSQLDB.execute("INSERT INTO invoices VALUES (1, '2024-07-07 12:05:00+12:00')");
        try (Scratch scratch = new Scratch(null)) {
            Field id = Field.named("id").withTags(List.of("LastChecked_20240707120000"));
            Files.write(flow.qvd, Tables.bytes(Tables.table(scratch, List.of(id, Field.named("modified")), List.of())));
        }
        flow.run("success").assertAttributeEquals("qvd.delta.full", "false");
        assertThat(flow.rows("id", "modified")).containsExactly("1|2024-07-07 00:05:00");
    }

    @Test
    void aMisspelledForceFullLoadIsNotTakenForFalse() {
        flow.reading("Force Full Load", "${literal('yes')}");
        assertThat(error(outcome(flow.source, "failure"))).contains("must be true or false");
    }

    @Test
    void oneFlowServesAListOfTables() {
        servingAttributes()
                .source
                .enqueue("", Map.of("table", "invoices", "column", "modified", "columns", "*", "fragment.index", "4"));
        flow.merging("QVD Path", folder + "/${table}.qvd")
                .run("success")
                .assertAttributeEquals("filename", "invoices.qvd");
        assertThat(LoadFlow.rows(folder.resolve("invoices.qvd"), "id")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "invoices WHERE 1 = 0 | modified | * | is not a table name",
                "invoices | modified OR 1 = 1 | * | is not among the columns",
                "invoices | modified | (SELECT 1) | is not a list of column names",
                "absent | modified | * | The database reported an error"
            })
    void attributesGiveNamesAndNoSql(String table, String column, String columns, String message) {
        servingAttributes().source.enqueue("", Map.of("table", table, "column", column, "columns", columns));
        assertThat(error(outcome(flow.source, "failure"))).contains(message);
    }

    @Test
    void aPasswordInADriversMessageIsNotShown() {
        flow.connector = () -> {
            throw new SQLException(
                    "No suitable driver for jdbc:x://qvd:" + SECRET + "@db/shop?password=" + SECRET, "08001");
        };
        MockFlowFile failed = outcome(flow.source, "failure");
        assertThat(error(failed)).contains("No suitable driver");
        assertThat(LoadFlow.verify(flow.source).toString())
                .contains("No suitable driver")
                .doesNotContain(SECRET);
        assertNotShown(failed);
    }

    @Test
    void idsThatStartOverCauseAFullRead() {
        HSQLDB.execute("INSERT INTO invoices VALUES (9000, NULL)");
        flow.reading("Watermark Column", "id").run("success");
        HSQLDB.execute("DELETE FROM invoices", "INSERT INTO invoices VALUES (3, NULL)");
        flow.run("success").assertAttributeEquals("qvd.delta.reason", "the QVD's watermark is ahead of the source");
        flow.run("unchanged").assertAttributeEquals("qvd.delta.full", "false");
        assertThat(flow.rows("id")).containsExactly("1", "2", "9000", "3");
    }

    @Test
    void anEmptySourceGivesAnEmptyQvdThatLaterRunsFill() {
        HSQLDB.execute("DELETE FROM invoices");
        flow.run("success").assertAttributeEquals("qvd.merge.total", "0");
        flow.run("unchanged");
        HSQLDB.execute("INSERT INTO invoices VALUES (1, '2001-01-01 00:00:00')");
        flow.run("success").assertAttributeEquals("qvd.merge.total", "1");
    }

    @Test
    void verifySaysWhatTheNextRunWouldRead() {
        assertThat(LoadFlow.verify(flow.source))
                .containsExactly(
                        "SUCCESSFUL: Connected",
                        "SUCCESSFUL: The columns are [ID, MODIFIED]",
                        "SUCCESSFUL: The next run would read in full, because the QVD does not exist");
        flow.run("success");
        assertThat(LoadFlow.verify(flow.source).getLast()).endsWith("from 2024-07-07 11:45:00");
        assertThat(LoadFlow.verify(flow.reading("Table Name", "absent").source))
                .extracting(step -> step.substring(0, step.indexOf(':')))
                .containsExactly("SUCCESSFUL", "FAILED", "SKIPPED");
    }

    @Test
    void runTimeNeedsAColumnOfTimes() {
        flow.reading("Watermark Column", "id", "Last Check Type", "Run Time");
        assertThat(error(outcome(flow.source, "failure"))).contains("Set Last Check Type to Column Maximum");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Table Name=",
                "Custom Query=SELECT 1",
                "Change Table Name=a;Change Query=SELECT 1",
                "Change Table Name=a;Last Check Type=Run Time",
                "Change Table Name=a;Additional WHERE Clause=b",
                "Change Table Name=a;Columns to Return=b"
            })
    void combinationsThatCannotWorkAreInvalid(String settings) {
        for (String setting : settings.split(";")) {
            flow.reading(setting.split("=", -1));
        }
        flow.source.assertNotValid();
    }

    private LoadFlow servingAttributes() {
        flow.source.setIncomingConnection(true);
        flow.source.setNonLoopConnection(true);
        return flow.reading(
                        "Table Name", "${table}", "Watermark Column", "${column}", "Columns to Return", "${columns}")
                .reading("QVD Path", folder + "/${table}.qvd");
    }

    private void assertNotShown(MockFlowFile flowFile) {
        assertThat(flowFile.getAttributes().toString() + flow.logs()).doesNotContain(SECRET);
    }
}
