package io.github.nifiqvd.services;

import static io.github.nifiqvd.services.QvdServices.enable;
import static io.github.nifiqvd.services.QvdServices.read;
import static io.github.nifiqvd.services.QvdServices.row;
import static io.github.nifiqvd.services.QvdServices.schema;
import static io.github.nifiqvd.services.QvdServices.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.nifi.serialization.record.RecordFieldType.DATE;
import static org.apache.nifi.serialization.record.RecordFieldType.DOUBLE;
import static org.apache.nifi.serialization.record.RecordFieldType.INT;
import static org.apache.nifi.serialization.record.RecordFieldType.STRING;
import static org.apache.nifi.serialization.record.RecordFieldType.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.services.QvdServices.Read;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.nifi.avro.AvroReader;
import org.apache.nifi.avro.AvroRecordSetWriter;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.processors.standard.ConvertRecord;
import org.apache.nifi.processors.standard.ExecuteSQLRecord;
import org.apache.nifi.processors.standard.MergeRecord;
import org.apache.nifi.processors.standard.PartitionRecord;
import org.apache.nifi.processors.standard.PutDatabaseRecord;
import org.apache.nifi.processors.standard.QueryRecord;
import org.apache.nifi.processors.standard.RemoveRecordField;
import org.apache.nifi.processors.standard.RenameRecordField;
import org.apache.nifi.processors.standard.SampleRecord;
import org.apache.nifi.processors.standard.SplitRecord;
import org.apache.nifi.processors.standard.UpdateRecord;
import org.apache.nifi.processors.standard.ValidateRecord;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two services under NiFi's own processors, each of which calls them in its own way. */
class StockProcessorsTest {
    private static final RecordSchema SCHEMA =
            schema("%Order ID", INT, "Region", STRING, "Net.Amount", DOUBLE, "Day", DATE, "Changed", TIMESTAMP);
    private static final List<List<Object>> ROWS = List.of(
            row(1, "Süd", 2.72, Date.valueOf("2024-02-29"), Timestamp.valueOf("2024-02-29 07:15:00.123")),
            row(2, "007", null, Date.valueOf("1756-01-01"), null),
            row(3, "Süd", -1.0E7, null, Timestamp.valueOf("1999-12-31 23:59:59")));

    private static byte[] orders;

    private TestRunner runner;

    @BeforeAll
    static void writeOrders() throws Exception {
        orders = write(SCHEMA, ROWS);
    }

    @Test
    void convertRecordKeepsEveryValue() throws Exception {
        run(configure(new ConvertRecord()), orders);

        assertThat(only("success")).isEqualTo(new Read(SCHEMA, ROWS));
        runner.getFlowFilesForRelationship("success").getFirst().assertAttributeEquals("record.count", "3");
    }

    @Test
    void toAndFromAvro() throws Exception {
        run(configure(new ConvertRecord(), new QvdRecordReader(), new AvroRecordSetWriter()), orders);
        byte[] avro = content("success");
        assertThat(read(enable(new AvroReader()), avro).rows()).isEqualTo(ROWS);

        run(configure(new ConvertRecord(), new AvroReader(), new QvdRecordSetWriter()), avro);
        assertThat(only("success").rows()).isEqualTo(ROWS);
    }

    @Test
    void toJson() {
        runner = TestRunners.newTestRunner(new ConvertRecord());
        use(RecordReaderFactory.class, new QvdRecordReader());
        use(
                RecordSetWriterFactory.class,
                new JsonRecordSetWriter(),
                "Date Format",
                "yyyy-MM-dd",
                "Timestamp Format",
                "yyyy-MM-dd HH:mm:ss.SSS");
        run(runner, orders);

        assertThat(new String(content("success"), UTF_8)).startsWith("""
                [{"%Order ID":1,"Region":"Süd","Net.Amount":2.72,"Day":"2024-02-29","Changed":"2024-02-29 07:15:00.123"},\
                {"%Order ID":2,"Region":"007","Net.Amount":null,"Day":"1756-01-01","Changed":null},""");
    }

    @Test
    void fromNestedJsonOfMixedTypes() throws Exception {
        run(configure(new ConvertRecord(), new JsonTreeReader(), new QvdRecordSetWriter()), """
                [{"%Order ID": 1, "to": {"city": "Oslo", "zip": "0150"}, "size": 4, "paid": true},
                 {"%Order ID": 9007199254740993, "to": null, "size": "XL", "paid": false}]""".getBytes(UTF_8));

        Read read = only("success");
        assertThat(read.schema().getFieldNames()).containsExactly("%Order ID", "to.city", "to.zip", "size", "paid");
        assertThat(read.rows())
                .containsExactly(
                        row("1", "Oslo", "0150", "4", "true"), row("9007199254740993", null, null, "XL", "false"));
    }

    @Test
    void queryRecord() throws Exception {
        configure(new QueryRecord()).setProperty("south", """
                SELECT "%Order ID", "Net.Amount" * 2 AS "Twice", "Day", "Changed" FROM FLOWFILE WHERE "Region" <> '007'""");
        run(runner, orders);

        assertThat(only("south").rows())
                .containsExactly(
                        row(1, 5.44, ROWS.get(0).get(3), ROWS.get(0).get(4)),
                        row(3, -2.0E7, null, ROWS.get(2).get(4)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void splitRecordMakesWholeQvds(int size) throws Exception {
        configure(new SplitRecord()).setProperty("Records Per Split", Integer.toString(size));
        run(runner, orders);

        List<Read> splits = all("splits");
        assertThat(splits).hasSize(size == 1 ? 3 : 2);
        assertThat(splits.stream().flatMap(split -> split.column(0).stream())).containsExactly(1, 2, 3);
        assertThat(splits.getFirst().rows()).isEqualTo(ROWS.subList(0, size));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2"})
    void splitsAreNamedByTheExpression(String size) {
        runner = TestRunners.newTestRunner(new SplitRecord());
        use(RecordReaderFactory.class, new QvdRecordReader());
        use(
                RecordSetWriterFactory.class,
                new QvdRecordSetWriter(),
                "Filename Expression",
                "${filename:substringBeforeLast('.')}-${batch.number}.qvd");
        runner.setProperty("Records Per Split", size);
        run(runner, orders);

        assertThat(runner.getFlowFilesForRelationship("splits"))
                .extracting(split -> split.getAttribute("filename"))
                .startsWith("Orders-1.qvd", "Orders-2.qvd");
    }

    @Test
    void splitRecordFailsADamagedFileInsteadOfRetryingIt() {
        configure(new SplitRecord()).setProperty("Records Per Split", "2");
        run(runner, Arrays.copyOf(orders, orders.length - 1));

        runner.assertAllFlowFilesTransferred("failure", 1);
    }

    @Test
    void splitRecordFailsAValueThatCannotBeWritten() {
        configure(new SplitRecord(), new JsonTreeReader(), new QvdRecordSetWriter())
                .setProperty("Records Per Split", "2");
        run(runner, "{\"lines\": [1, 2]}".getBytes(UTF_8));

        runner.assertAllFlowFilesTransferred("failure", 1);
    }

    @Test
    void mergeRecordFlushesInsideItsSet() throws Exception {
        configure(new MergeRecord());
        set("Minimum Number of Records", "3");
        set("Maximum Number of Records", "6");
        runner.enqueue(orders);
        run(runner, orders);

        List<List<Object>> twice = new ArrayList<>(ROWS);
        twice.addAll(ROWS);
        assertThat(only("merged").rows()).isEqualTo(twice);
    }

    @Test
    void partitionRecord() throws Exception {
        configure(new PartitionRecord()).setProperty("region", "/Region");
        run(runner, orders);

        assertThat(all("success"))
                .extracting(part -> part.column(0))
                .containsExactlyInAnyOrder(List.of(1, 3), List.of(2));
    }

    @Test
    void updateRecordChangesAndAddsFields() throws Exception {
        configure(new UpdateRecord());
        runner.setProperty("/'%Order ID'", "${field.value:plus(100)}");
        runner.setProperty("/Source", "shop");
        run(runner, orders);

        Read read = only("success");
        // UpdateRecord declares what it computes a string.
        assertThat(read.column(0)).containsExactly("101", "102", "103");
        assertThat(read.schema().getFieldNames()).endsWith("Changed", "Source");
        assertThat(read.column(5)).containsOnly("shop");
    }

    @Test
    void validateRecordClosesTwice() throws Exception {
        run(configure(new ValidateRecord()), orders);

        assertThat(only("valid").rows()).isEqualTo(ROWS);
        runner.assertTransferCount("invalid", 0);
    }

    @Test
    void sampleRecord() throws Exception {
        configure(new SampleRecord());
        set("Sampling Strategy", "range");
        set("Sampling Range", "1,3");
        run(runner, orders);

        assertThat(only("success").column(0)).containsExactly(1, 3);
    }

    @Test
    void removingAFieldDoesNotChangeAPinnedSchemaForTheNextFile() throws Exception {
        runner = TestRunners.newTestRunner(new RemoveRecordField());
        QvdRecordReader reader = use(RecordReaderFactory.class, new QvdRecordReader(), QvdServices.pinned("""
                {'name':'id','aliases':['%Order ID'],'type':'long'},{'name':'Region','type':'string'}"""));
        use(RecordSetWriterFactory.class, new QvdRecordSetWriter());
        runner.setProperty("region", "/Region");
        run(runner, orders);

        assertThat(only("success").rows()).containsExactly(row(1), row(2), row(3));
        assertThat(read(reader, orders).rows()).contains(row(2L, "007"));
    }

    @Test
    void renameRecordField() throws Exception {
        configure(new RenameRecordField()).setProperty("/Region", "Area");
        run(runner, orders);

        Read read = only("success");
        assertThat(read.schema().getFieldNames()).contains("Area").doesNotContain("Region");
        assertThat(read.column(read.schema().getFieldNames().indexOf("Area"))).containsExactly("Süd", "007", "Süd");
    }

    @Test
    void renameRecordFieldByExpression() throws Exception {
        configure(new RenameRecordField()).setProperty("/*", "${field.name:prepend('o_')}");
        run(runner, orders);
        assertThat(only("success").schema().getFieldNames()).startsWith("o_%Order ID", "o_Region");
        assertThat(only("success").rows()).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "true"})
    void executeSqlRecordGoesByTheDriversObjects(String logicalTypes) throws Exception {
        executeSql(new Database(), """
                SELECT * FROM (VALUES (7, CAST(12345678901234567890.12 AS DECIMAL(24, 2)), DATE '2024-02-29',
                    TIMESTAMP '2024-02-29 07:15:00.123456', TIME '07:15:00', TRUE, CAST(X'00FF' AS VARBINARY(2)),
                    CAST(X'01' AS BLOB), CAST('long' AS CLOB), CAST(5 AS TINYINT)))
                AS t("%Order ID", b, c, d, e, f, g, h, i, j)""");
        set("Use Avro Logical Types", logicalTypes);
        set("Normalize Table/Column Names", "true");
        runner.run();

        assertThat(only("success").types())
                .containsExactly(
                        "INT", "DECIMAL", "DATE", "TIMESTAMP", "TIME", "STRING", "STRING", "STRING", "STRING", "INT");
        assertThat(read(content("success"), "All Fields Are Strings", "true").rows())
                .containsExactly(row(
                        "7",
                        "12345678901234567890.12",
                        "2024-02-29",
                        "2024-02-29 07:15:00.123456",
                        "07:15:00",
                        "true",
                        "AP8=",
                        "AQ==",
                        "long",
                        "5"));
    }

    @Test
    void executeSqlRecordWithNoRowsKeepsTheFields() throws Exception {
        executeSql(new Database("CREATE TABLE t (id INT, name VARCHAR(9))"), "SELECT * FROM t");
        runner.run();

        assertThat(only("success")).isEqualTo(new Read(schema("ID", INT, "NAME", STRING), List.of()));
    }

    @Test
    void executeSqlRecordWithNoResultHasNoSchema() throws Exception {
        executeSql(new Database("CREATE TABLE t (id INT)"), "DELETE FROM t");
        runner.run();

        assertThat(read(content("success"))).isEqualTo(new Read(schema(), List.of()));
    }

    @Test
    void putDatabaseRecord() throws Exception {
        Database database = new Database("""
                CREATE TABLE orders ("%Order ID" INT, "Region" VARCHAR(9), "Net.Amount" DOUBLE, "Day" DATE,
                    "Changed" TIMESTAMP)""");
        runner = TestRunners.newTestRunner(new PutDatabaseRecord());
        use(RecordReaderFactory.class, new QvdRecordReader());
        use(DBCPService.class, database);
        set("Statement Type", "INSERT");
        set("Table Name", "ORDERS");
        set("Quote Column Identifiers", "true");
        run(runner, orders);

        runner.assertAllFlowFilesTransferred("success", 1);
        List<List<Object>> stored = new ArrayList<>();
        try (Connection connection = database.getConnection();
                ResultSet rows = connection.createStatement().executeQuery("SELECT * FROM orders ORDER BY 1")) {
            while (rows.next()) {
                stored.add(row(
                        rows.getObject(1), rows.getObject(2), rows.getObject(3), rows.getObject(4), rows.getObject(5)));
            }
        }
        assertThat(stored).isEqualTo(ROWS);
    }

    private void executeSql(Database database, String query) {
        runner = TestRunners.newTestRunner(new ExecuteSQLRecord());
        runner.setIncomingConnection(false);
        use(RecordSetWriterFactory.class, new QvdRecordSetWriter());
        use(DBCPService.class, database);
        set("SQL Query", query);
    }

    private TestRunner configure(Processor processor) {
        return configure(processor, new QvdRecordReader(), new QvdRecordSetWriter());
    }

    private TestRunner configure(Processor processor, RecordReaderFactory reader, RecordSetWriterFactory writer) {
        runner = TestRunners.newTestRunner(processor);
        use(RecordReaderFactory.class, reader);
        use(RecordSetWriterFactory.class, writer);
        return runner;
    }

    /** Properties are found by what they take or show, since NiFi has renamed many within 2.x. */
    private <S extends ControllerService> S use(Class<?> api, S service, String... properties) {
        PropertyDescriptor property = runner.getProcessor().getPropertyDescriptors().stream()
                .filter(descriptor -> api.equals(descriptor.getControllerServiceDefinition()))
                .findFirst()
                .orElseThrow();
        runner.setProperty(property, api.getSimpleName());
        return enable(runner, api.getSimpleName(), service, properties);
    }

    private void set(String displayName, String value) {
        String wanted = letters(displayName);
        runner.setProperty(
                runner.getProcessor().getPropertyDescriptors().stream()
                        .filter(descriptor ->
                                letters(descriptor.getDisplayName()).equalsIgnoreCase(wanted))
                        .findFirst()
                        .orElseThrow(),
                value);
    }

    private static String letters(String name) {
        return name.replaceAll(" and |[ /]", "");
    }

    private static void run(TestRunner runner, byte[] content) {
        runner.enqueue(content, Map.of("filename", "Orders.qvd"));
        runner.run();
    }

    private byte[] content(String relationship) {
        runner.assertTransferCount(relationship, 1);
        return runner.getFlowFilesForRelationship(relationship).getFirst().toByteArray();
    }

    private Read only(String relationship) throws Exception {
        runner.assertTransferCount(relationship, 1);
        return all(relationship).getFirst();
    }

    private List<Read> all(String relationship) throws Exception {
        List<Read> tables = new ArrayList<>();
        for (MockFlowFile flowFile : runner.getFlowFilesForRelationship(relationship)) {
            assertThat(QvdLint.findings(flowFile.toByteArray())).isEmpty();
            tables.add(read(flowFile.toByteArray()));
        }
        return tables;
    }

    private static final class Database extends AbstractControllerService implements DBCPService {
        private final String url = "jdbc:hsqldb:mem:" + UUID.randomUUID();

        Database(String... statements) throws SQLException {
            try (Connection connection = getConnection();
                    Statement statement = connection.createStatement()) {
                for (String sql : statements) {
                    statement.execute(sql);
                }
            }
        }

        @Override
        public Connection getConnection() {
            try {
                return DriverManager.getConnection(url);
            } catch (SQLException e) {
                throw new ProcessException(e);
            }
        }
    }
}
