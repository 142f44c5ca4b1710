package io.github.nifiqvd.processors;

import static io.github.nifiqvd.processors.LoadFlow.error;
import static io.github.nifiqvd.processors.SourceDatabase.MARIADB;
import static io.github.nifiqvd.processors.SourceDatabase.ago;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.Tables;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What each database's types and clock become, in a JVM whose zone is not the database's. */
@ParameterizedClass
@MethodSource(SourceDatabase.ALL)
class DatabaseValuesTest {
    private final TimeZone formerZone = TimeZone.getDefault();

    @Parameter
    SourceDatabase database;

    @TempDir
    Path folder;

    @BeforeEach
    void moveTheJvm() {
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    }

    @AfterEach
    void restoreTheJvm() {
        TimeZone.setDefault(formerZone);
    }

    @Test
    void standardTypesKeepEveryDigit() {
        assertStored("INTEGER", "0", "0");
        assertStored("BIGINT", "9007199254740993", "9007199254740993");
        assertStored("DECIMAL(30, 10)", "-12345678901234567890.0123456789", "-12345678901234567890.0123456789");
        assertStored("DOUBLE PRECISION", "0.1", "0.1");
        assertStored("VARCHAR(20)", "'007 åß😀'", "007 åß😀");
        assertStored("VARCHAR(20)", "''", "");
        assertStored("DATE", "'1756-01-01'", "1756-01-01");
        assertStored("TIME", "'07:15:00'", "07:15:00");
        assertStored("$timestamp", "'2024-03-31 02:30:00.123456'", "2024-03-31 02:30:00.123456");
        assertStored("$timestamp", "'9999-12-31 23:59:59'", "9999-12-31 23:59:59");
        assertStored("$timestamp", "'1000-03-01 12:00:00'", "1000-03-01 12:00:00");
        assertStored("$binary", database.bytes("00ff10"), "AP8Q");
        assertStored("UUID", "'0a0b0c0d-0000-4000-8000-000000000001'", "0a0b0c0d-0000-4000-8000-000000000001");
    }

    @Test
    void eachDatabasesOwnTypesLoseNothing() {
        switch (database) {
            case HSQLDB -> {
                assertStored("CLOB", "'long text'", "long text");
                assertStored("BLOB", "X'00ff10'", "AP8Q");
                assertStored("BOOLEAN", "FALSE", "false");
                assertStored("BIT(3)", "B'101'", "101");
                assertStored("TIMESTAMP WITH TIME ZONE", "'2024-07-07 12:00:00+02:00'", "2024-07-07 10:00:00");
            }
            case POSTGRESQL -> {
                assertStored("REAL", "0.1", "0.1");
                assertStored("BOOLEAN", "FALSE", "false");
                assertStored("NUMERIC", "'NaN'", "NaN");
                assertStored("DATE", "'infinity'", "infinity");
                assertStored("DATE", "'1500-03-01'", "1500-03-01");
                assertStored("TIMESTAMP", "'0044-03-15 12:00 BC'", "0044-03-15 12:00:00 BC");
                assertStored("TIMESTAMPTZ", "'-infinity'", "-infinity");
                assertStored("TIMESTAMPTZ", "'2024-07-07 12:00:00+02:00'", "2024-07-07 10:00:00");
                assertStored("TIMETZ", "'12:00+02'", "12:00:00+02");
                assertStored("JSONB", "'{\"a\": 1}'", "{\"a\": 1}");
                assertStored("BIT(3)", "B'101'", "101");
                assertStored("INTERVAL", "'3 days'", "3 days");
                assertStored("MONEY", "1234.5", "$1,234.50");
            }
            case MARIADB -> {
                assertStored("FLOAT", "0.1", "0.1");
                assertStored("BIGINT UNSIGNED", "18446744073709551615", "18446744073709551615");
                assertStored("INT UNSIGNED", "4294967295", "4294967295");
                assertStored("BOOLEAN", "2", "2");
                assertStored("BIT(1)", "1", "1");
                assertStored("BIT(12)", "2049", "2049");
                assertStored("YEAR", "2024", "2024");
                assertStored("TIME", "'-100:00:00'", "-100:00:00");
                assertStored("DATE", "'0000-00-00'", "0000-00-00");
                assertStored("DATETIME", "'2024-00-00 00:00:00'", "2024-00-00 00:00:00");
                assertStored("LONGTEXT", "'long text'", "long text");
                assertStored("LONGBLOB", "X'00ff10'", "AP8Q");
                assertStored("ENUM('a', 'b')", "'b'", "b");
            }
        }
    }

    @Test
    void anArrayIsRefusedByName() {
        assumeTrue(database != MARIADB);
        database.create("invoices", "parts INTEGER ARRAY");
        assertThat(error(LoadFlow.outcome(flow().source, "failure")))
                .containsIgnoringCase("column 'parts'")
                .contains("Cast it");
    }

    @Test
    void aResultOfManyBatchesKeepsItsRowsInOrder() {
        database.create("invoices", "id INTEGER");
        database.execute("INSERT INTO invoices VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11)");
        LoadFlow flow = flow().reading("Table Name", null, "Custom Query", """
                SELECT ((a.id * 12 + b.id) * 12 + c.id) * 12 + d.id AS n, d.id
                FROM invoices a, invoices b, invoices c, invoices d ORDER BY n;""");
        assertThat(Tables.rows(flow.read().toByteArray()))
                .extracting(row -> LoadFlow.text(row.get(0)) + " " + row.get(1))
                .isEqualTo(IntStream.range(0, 20_736)
                        .mapToObj(n -> n + " " + n % 12)
                        .toList());
    }

    @Test
    void aPooledConnectionGoesOnWorkingAndIsLeftAsItWasFound() throws Exception {
        database.create("invoices", "id INTEGER, modified $timestamp");
        database.execute("INSERT INTO invoices VALUES (1, '2024-03-31 02:30:00')");
        try (Connection connection = database.connect()) {
            int isolation = connection.getTransactionIsolation();
            LoadFlow flow = flow().upserting().reading("Transaction Isolation Level", "Serializable");
            flow.connector = () -> (Connection) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {Connection.class},
                    (_, method, arguments) ->
                            method.getName().equals("close") ? null : method.invoke(connection, arguments));
            // An hour that the JVM's zone skips.
            flow.run("success").assertAttributeEquals("qvd.delta.to", "2024-03-31 02:30:00");
            for (int run = 0; run < 7; run++) {
                flow.run("unchanged").assertAttributeEquals("record.count", "1");
            }
            database.execute("ALTER TABLE invoices ADD region INTEGER DEFAULT 4");
            flow.run("success");
            assertThat(flow.rows("region")).containsExactly("4");
            assertThat(connection.getAutoCommit()).isTrue();
            assertThat(connection.getTransactionIsolation()).isEqualTo(isolation);
        }
    }

    @Test
    void theClockIsTheServersWhateverTheJvmsZone() {
        database.create("invoices", "id INTEGER, modified $timestamp");
        OffsetDateTime clock = OffsetDateTime.parse(flow().upserting().read().getAttribute("qvd.delta.clock"));
        assertThat(clock.getOffset()).isEqualTo(database.zone);
        assertThat(clock.toLocalDateTime()).isCloseTo(LocalDateTime.now(database.zone), within(10, ChronoUnit.MINUTES));
    }

    @ParameterizedTest
    @CsvSource({"Column Maximum, -09:00", "Column Maximum, +11:00", "Run Time, -09:00", "Run Time, +11:00"})
    void aZonedWatermarkWorksFromASessionInAnotherZone(String lastCheckType, ZoneOffset session) {
        database.create("invoices", "id INTEGER, modified TIMESTAMP" + (database == MARIADB ? "" : " WITH TIME ZONE"));
        database.execute(
                "INSERT INTO invoices VALUES (1, " + ago(200) + ")", "INSERT INTO invoices VALUES (2, " + ago(5) + ")");
        LoadFlow flow = flow().upserting().reading("Last Check Type", lastCheckType);
        flow.connector = () -> database.connect(session);
        flow.run("success");
        database.execute("INSERT INTO invoices VALUES (3, " + ago(8) + ")");
        flow.run("success").assertAttributeEquals("record.count", "2");
        assertThat(flow.rows("id")).containsExactlyInAnyOrder("1", "2", "3");
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "DATE, '2024-07-01', '2024-07-07', '2024-07-07'",
                "BIGINT, 1, 9007199254740993, 9007199254740990",
                "DECIMAL(30), 1, 100000000000000000000000, 99999999999999999999999",
                "VARCHAR(30), '2024-07-01T12:00:00Z', '2024-07-07T12:00:00Z', '2024-07-07T11:55:00Z'",
                "VARCHAR(30), 'A''; --', 'B''; --', 'C'"
            })
    void datesNumbersAndTextsServeAsWatermarks(String type, String old, String newest, String late) {
        database.create("invoices", "id INTEGER, modified " + type);
        database.execute(
                "INSERT INTO invoices VALUES (1, " + old + ")", "INSERT INTO invoices VALUES (2, " + newest + ")");
        LoadFlow flow = flow().upserting();
        flow.run("success");
        database.execute("INSERT INTO invoices VALUES (3, " + late + ")");
        flow.run("success").assertAttributeEquals("record.count", "2");
        assertThat(flow.rows("id")).containsExactlyInAnyOrder("1", "2", "3");
    }

    @Test
    void aWatermarkColumnMayHaveQuotesInItsName() {
        database.create(
                "invoices", "id INTEGER, " + (database == MARIADB ? "`a``b\" c`" : "\"a`b\"\" c\"") + " INTEGER");
        database.execute("INSERT INTO invoices VALUES (1, 1), (2, 5000)");
        LoadFlow flow = flow().upserting().reading("Watermark Column", "a`b\" c");
        flow.run("success");
        flow.run("unchanged").assertAttributeEquals("record.count", "1");
    }

    private LoadFlow flow() {
        return LoadFlow.of(database, folder.resolve("Invoices.qvd"));
    }

    private void assertStored(String type, String literal, String expected) {
        database.create("invoices", "id INTEGER, v " + type);
        database.execute("INSERT INTO invoices VALUES (1, " + literal + ")", "INSERT INTO invoices VALUES (2, NULL)");
        MockFlowFile changes = flow().read();
        assertThat(QvdLint.findings(changes.toByteArray())).isEmpty();
        List<List<Object>> rows = Tables.rows(changes.toByteArray());
        assertThat(LoadFlow.text(rows.get(0).get(1))).as(type).isEqualTo(expected);
        assertThat(rows.get(1).get(1)).as(type).isNull();
    }
}
