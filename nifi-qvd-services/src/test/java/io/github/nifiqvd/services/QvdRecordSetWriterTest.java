package io.github.nifiqvd.services;

import static io.github.nifiqvd.services.QvdServices.LOG;
import static io.github.nifiqvd.services.QvdServices.enable;
import static io.github.nifiqvd.services.QvdServices.pinned;
import static io.github.nifiqvd.services.QvdServices.read;
import static io.github.nifiqvd.services.QvdServices.record;
import static io.github.nifiqvd.services.QvdServices.row;
import static io.github.nifiqvd.services.QvdServices.schema;
import static io.github.nifiqvd.services.QvdServices.write;
import static io.github.nifiqvd.services.QvdServices.writeField;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.nifi.serialization.record.RecordFieldType.ARRAY;
import static org.apache.nifi.serialization.record.RecordFieldType.BYTE;
import static org.apache.nifi.serialization.record.RecordFieldType.DATE;
import static org.apache.nifi.serialization.record.RecordFieldType.DOUBLE;
import static org.apache.nifi.serialization.record.RecordFieldType.INT;
import static org.apache.nifi.serialization.record.RecordFieldType.LONG;
import static org.apache.nifi.serialization.record.RecordFieldType.MAP;
import static org.apache.nifi.serialization.record.RecordFieldType.RECORD;
import static org.apache.nifi.serialization.record.RecordFieldType.STRING;
import static org.apache.nifi.serialization.record.RecordFieldType.TIME;
import static org.apache.nifi.serialization.record.RecordFieldType.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.services.QvdServices.Read;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.SchemaIdentifier;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QvdRecordSetWriterTest {
    private static final RecordSchema ID = schema("id", INT);

    @Test
    void anEmptyTableAndAllNullFieldsKeepTheirTypes() throws Exception {
        RecordSchema schema = schema("a", INT, "b", DOUBLE, "c", DATE, "d", TIME, "e", TIMESTAMP, "f", STRING);
        List<List<Object>> nulls = List.of(row(new Object[6]), row(new Object[6]));

        assertThat(read(write(schema, List.of()))).isEqualTo(new Read(schema, List.of()));
        assertThat(read(write(schema, nulls))).isEqualTo(new Read(schema, nulls));
    }

    @Test
    void oneConstantField() throws Exception {
        assertThat(read(writeField(STRING, List.of("", "", ""))).column(0)).containsExactly("", "", "");
    }

    @Test
    void aThousandFieldsWithAwkwardNames() throws Exception {
        RecordSchema schema = schema(IntStream.range(0, 1000)
                .boxed()
                .flatMap(i -> Stream.of("<Größe> & '顧客' " + i, INT))
                .toArray());
        List<List<Object>> rows = IntStream.range(0, 40)
                .mapToObj(r ->
                        row(IntStream.range(0, 1000).mapToObj(c -> r % (c + 1)).toArray()))
                .toList();

        assertThat(read(write(schema, rows))).isEqualTo(new Read(schema, rows));
    }

    @Test
    void nestedRecordsAreFlattenedAndNamesStayDistinct() throws Exception {
        RecordSchema address = schema("city", STRING);
        RecordSchema schema = schema("to", RECORD.getRecordDataType(address), "to.city", INT);

        Read read = read(write(
                schema, List.of(row(record(address, "Oslo"), 1), row(null, 2), row(Map.of("city", "Rio"), 3))));

        assertThat(read.schema().getFieldNames()).containsExactly("to.city", "to.city_2");
        assertThat(read.rows()).containsExactly(row("Oslo", 1), row(null, 2), row("Rio", 3));
    }

    @Test
    void aRecursiveSchemaIsRefused() {
        SimpleRecordSchema tree = new SimpleRecordSchema(SchemaIdentifier.EMPTY);
        tree.setFields(List.of(new RecordField("left", RECORD.getRecordDataType(tree))));

        assertThatIOException().isThrownBy(() -> write(tree, List.of())).withMessageContaining("'left' nests records");
    }

    @Test
    void arraysAndMapsPointToForkRecord() {
        assertThatIOException()
                .isThrownBy(() -> write(schema("lines", ARRAY.getArrayDataType(INT.getDataType())), List.of(row((Object)
                        new Object[] {1}))))
                .withMessageContainingAll("'lines' in row 1", "ForkRecord");
        assertThatIOException()
                .isThrownBy(() ->
                        write(schema("prices", MAP.getMapDataType(INT.getDataType())), List.of(row(Map.of("a", 1)))))
                .withMessageContainingAll("'prices' in row 1", "ForkRecord");
    }

    @Test
    void bytesAreBase64AndComeBackUnderAPinnedSchema() throws Exception {
        byte[] qvd = write(
                schema("F", ARRAY.getArrayDataType(BYTE.getDataType())),
                List.of(row((Object) new Object[] {(byte) 0, (byte) -1}), row((Object) new byte[] {1})));

        assertThat(read(qvd).column(0)).containsExactly("AP8=", "AQ==");
        assertThat(read(qvd, pinned("{'name':'F','type':'bytes'}")).column(0))
                .containsExactly(new Byte[] {0, -1}, new Byte[] {1});
    }

    @Test
    void largeIntegersCanAlwaysBeText() throws Exception {
        List<Long> ids = List.of(1L, 3_000_000_000L);

        assertThat(read(writeField(LONG, ids)).column(0)).isEqualTo(ids);
        assertThat(read(writeField(LONG, ids, "Large Integers", "Text")).column(0))
                .containsExactly("1", "3000000000");
    }

    @Test
    void textAndMillisecondsTakeTheTypeThatTheirFieldDeclares() throws Exception {
        Timestamp time = Timestamp.valueOf("2024-02-29 07:15:00");

        assertThat(read(writeField(INT, List.of("5", 6))).column(0)).containsExactly(5, 6);
        assertThat(read(writeField(INT, List.of("007", 6))).column(0)).containsExactly("007", "6");
        assertThat(read(writeField(TIMESTAMP, List.of("2024-02-29 07:15:00", time.getTime())))
                        .column(0))
                .containsExactly(time, time);
    }

    @Test
    void aPinnedSchemaChoosesFieldsAndTypes() throws Exception {
        RecordSchema schema = schema("a", STRING, "b", DOUBLE, "c", DATE, "d", INT);
        String[] pinned = pinned("{'name':'c','type':'string'},{'name':'b','type':'string'},{'name':'a','type':'int'}");

        assertThat(read(write(schema, List.of(row("5", 1e7, Date.valueOf("2024-02-29"), 0)), pinned))
                        .rows())
                .containsExactly(row("2024-02-29", "10000000", 5));
        assertThatIOException()
                .isThrownBy(() -> write(schema, List.of(row(new BigDecimal("5.5"), 1.0, null, 0)), pinned))
                .withMessageContaining("Field 'a' in row 1 holds '5.5'");
    }

    @Test
    void textIsInterpretedByTheUsersSpelling() throws Exception {
        byte[] qvd = write(
                schema("amount", STRING, "day", STRING, "version", STRING),
                List.of(row("1.234,50", "29.02.2024", "1,10"), row("", "1.3.2024", "1,1")),
                "Interpret Text",
                "true",
                "Decimal Separator",
                ",",
                "Thousands Separator",
                ".",
                "Text Date Patterns",
                "YYYY-MM-DD\r\n DD.MM.YYYY\n",
                "Text Fields",
                "version",
                "Unmatched Text",
                "Fail");

        assertThat(read(qvd).rows())
                .containsExactly(
                        row(1234.5, Date.valueOf("2024-02-29"), "1,10"), row(null, Date.valueOf("2024-03-01"), "1,1"));
        assertThat(read(qvd, "Value Mode", "Display").rows()).startsWith(row("1.234,50", "29.02.2024", "1,10"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2,25", "1 002,25", "(2.25)", "2.25-", "$2.25", "2.25 €", "2.25%", "２．２５"})
    void numbersInAnotherSpellingAreRefusedEvenBesideAWord(String number) {
        List<String> texts = List.of("1.5", number, "n/a", number);

        assertThatThrownBy(() -> writeField(STRING, texts, "Interpret Text", "true", "Unmatched Text", "Fail"))
                .hasMessageContaining("holds numbers such as '" + number + "'");
    }

    @Test
    void theTypographicMinusIsAMinus() throws Exception {
        assertThat(read(writeField(STRING, List.of("\u22122.25"), "Interpret Text", "true"))
                        .column(0))
                .containsExactly(-2.25);
    }

    @Test
    void withNoDecimalSeparatorOnlyDatesAreInterpreted() throws Exception {
        byte[] qvd = write(
                schema("code", STRING, "day", STRING),
                List.of(row("12", "2024-02-29")),
                "Interpret Text",
                "true",
                "Decimal Separator",
                "None");

        assertThat(read(qvd).rows()).containsExactly(row("12", Date.valueOf("2024-02-29")));
    }

    @ParameterizedTest
    @CsvSource({
        "Thousands Separator, .",
        "Thousands Separator, ab",
        "Decimal Separator, ;",
        "Text Date Patterns, YYYY-mm-DD",
        "Date Format, hh:mm",
        "Time Format, YYYY-MM-DD"
    })
    void aSpellingThatCannotWorkIsInvalid(String property, String value) throws Exception {
        TestRunner runner = TestRunners.newTestRunner(NoOpProcessor.class);
        QvdRecordSetWriter writer = new QvdRecordSetWriter();
        runner.addControllerService("writer", writer, Map.of("Interpret Text", "true", property, value));

        runner.assertNotValid(writer);
    }

    @Test
    void namesAreControlledAsOnTheReader() throws Exception {
        byte[] qvd = write(
                schema("%Order ID", INT),
                List.of(),
                "Field Name Expression",
                "t_${field.name}",
                "SQL-Compatible Names",
                "true");

        assertThat(read(qvd).schema().getFieldNames()).containsExactly("t_OrderID");
    }

    @ParameterizedTest
    @CsvSource({"Orders.csv, Orders", "in/Orders.2024.qvd.gz, Orders.2024", "Orders, Orders", "'', Table"})
    void theTableIsNamedAfterTheFile(String filename, String table) throws Exception {
        assertThat(new String(writeAs(filename), UTF_8)).contains("<TableName>" + table + "</TableName>");
    }

    @Test
    void theTableNameCanBeGiven() throws Exception {
        assertThat(new String(writeAs("a.csv", "Table Name", "<${filename}>"), UTF_8))
                .contains("<TableName>&lt;a.csv&gt;</TableName>");
    }

    @Test
    void archivesHoldAPlainQvd() throws Exception {
        byte[] zip = writeAs("../up/Orders.csv", "Archive Format", "Zip");
        byte[] gzip = writeAs("Orders.csv", "Archive Format", "Gzip");

        try (ZipInputStream entries = new ZipInputStream(new ByteArrayInputStream(zip))) {
            assertThat(entries.getNextEntry().getName()).isEqualTo("Orders.qvd");
            assertThat(new String(entries.readAllBytes(), UTF_8)).contains("<Compression></Compression>");
        }
        assertThat(new GZIPInputStream(new ByteArrayInputStream(gzip)).readAllBytes())
                .startsWith('<', '?');
        assertThat(read(zip).column(0)).containsExactly(1);
        assertThat(read(gzip).column(0)).containsExactly(1);
    }

    private static byte[] writeAs(String filename, String... properties) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RecordSetWriter writer =
                enable(new QvdRecordSetWriter(), properties).createWriter(LOG, ID, out, Map.of("filename", filename))) {
            writer.write(record(ID, 1));
        }
        return out.toByteArray();
    }
}
