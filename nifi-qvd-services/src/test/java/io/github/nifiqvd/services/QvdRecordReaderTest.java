package io.github.nifiqvd.services;

import static io.github.nifiqvd.services.QvdServices.LOG;
import static io.github.nifiqvd.services.QvdServices.enable;
import static io.github.nifiqvd.services.QvdServices.pinned;
import static io.github.nifiqvd.services.QvdServices.read;
import static io.github.nifiqvd.services.QvdServices.row;
import static io.github.nifiqvd.services.QvdServices.schema;
import static io.github.nifiqvd.services.QvdServices.write;
import static io.github.nifiqvd.services.QvdServices.writeField;
import static org.apache.nifi.serialization.record.RecordFieldType.DATE;
import static org.apache.nifi.serialization.record.RecordFieldType.DOUBLE;
import static org.apache.nifi.serialization.record.RecordFieldType.INT;
import static org.apache.nifi.serialization.record.RecordFieldType.LONG;
import static org.apache.nifi.serialization.record.RecordFieldType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.services.QvdServices.Read;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Date;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.schema.access.SchemaField;
import org.apache.nifi.schemaregistry.services.SchemaRegistry;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.SchemaIdentifier;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QvdRecordReaderTest {
    private static byte[] orders;

    @BeforeAll
    static void writeOrders() throws Exception {
        orders = write(
                schema("%Order ID", INT, "Order.Day", DATE, "OrderDay", DOUBLE),
                List.of(row(1, Date.valueOf("2026-07-07"), 1e7 + 0.5), row(2, null, 1e-7)),
                "Date Format",
                "DD.MM.YYYY");
    }

    @Test
    void valueModesGiveMeaningTextOrNumber() throws Exception {
        assertThat(read(orders).rows()).startsWith(row(1, Date.valueOf("2026-07-07"), 10000000.5));
        assertThat(read(orders, "Value Mode", "Display").rows()).startsWith(row("1", "07.07.2026", "10000000.5"));
        assertThat(read(orders, "Value Mode", "Calculation").rows()).startsWith(row(1, 46210, 10000000.5));
    }

    @Test
    void stringsHoldTheModesValueWithoutExponents() throws Exception {
        assertThat(read(orders, "All Fields Are Strings", "true").rows())
                .containsExactly(row("1", "2026-07-07", "10000000.5"), row("2", null, "0.0000001"));
        assertThat(read(orders, "All Fields Are Strings", "true", "Value Mode", "Calculation")
                        .column(1))
                .containsExactly("46210", null);
    }

    @Test
    void fieldsAreChosenAndOrdered() throws Exception {
        Read read = read(orders, "Fields", "orderday, [%Order ID]");

        assertThat(read.schema().getFieldNames()).containsExactly("OrderDay", "%Order ID");
        assertThat(read.rows()).startsWith(row(10000000.5, 1));
    }

    @Test
    void anUnknownFieldIsNamedBesideTheKnownOnes() {
        assertMalformed(orders, "no field 'Total'. Choose from its own names: %Order ID,", "Fields", "Total");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SQL-Compatible Names   | true                                  | OrderID,OrderDay_2,OrderDay
            Remove Dots From Names | true                                  | %Order ID,OrderDay_2,OrderDay
            Field Name Expression  | c${field.index}${field.name:length()} | c19,c29,c38
            Field Name Expression  | ${missing}                            | %Order ID,Order.Day,OrderDay
            Field Name Expression  | same                                  | same,same_2,same_3
            """)
    void renamingLosesNoField(String property, String value, String names) throws Exception {
        Read read = read(orders, property, value);

        assertThat(read.schema().getFieldNames()).containsExactly(names.split(","));
        assertThat(read.rows()).isEqualTo(read(orders).rows());
    }

    @Test
    void aPinnedSchemaChoosesFieldsAndTypes() throws Exception {
        Read read = read(orders, pinned("""
                {'name':'day','aliases':['Order.Day'],'type':['null',{'type':'long','logicalType':'timestamp-millis'}]},
                {'name':'id','aliases':['%Order ID'],'type':'long'},
                {'name':'orderday','type':{'type':'bytes','logicalType':'decimal','precision':20,'scale':7}},
                {'name':'absent','type':['null','string']},
                {'name':'origin','type':'string','default':'shop'}"""));

        assertThat(read.rows())
                .containsExactly(
                        row(
                                Timestamp.valueOf("2026-07-07 00:00:00"),
                                1L,
                                new BigDecimal("10000000.5000000"),
                                null,
                                "shop"),
                        row(null, 2L, new BigDecimal("0.0000001"), null, "shop"));
    }

    @Test
    void aSchemaIsPinnedByName() throws Exception {
        TestRunner runner = TestRunners.newTestRunner(NoOpProcessor.class);
        enable(runner, "registry", new Registry());
        QvdRecordReader reader = enable(
                runner,
                "reader",
                new QvdRecordReader(),
                "Schema Access Strategy",
                "schema-name",
                "Schema Registry",
                "registry",
                "Schema Name",
                "%Order ID");

        assertThat(read(reader, orders).rows()).containsExactly(row(1L), row(2L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            9223372036854775807 | 'long'                              | 9223372036854775807
            0.1                 | 'float'                             | 0.1
            NaN                 | 'double'                            | NaN
            TRUE                | 'boolean'                           | true
            2024-02-29          | {'type':'int','logicalType':'date'} | 2024-02-29
            ""                  | ['null','int']                      | null
            5                   | ['string','int']                    | 5
            """)
    void textTakesAPinnedTypeThatHoldsIt(String text, String type, String expected) throws Exception {
        Object value = read(writeField(STRING, List.of(text)), pinned("{'name':'F','type':" + type + "}"))
                .column(0)
                .getFirst();

        assertThat(String.valueOf(value)).isEqualTo(expected);
        assertThat(value instanceof String).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1          | 2.5                   | 'int'
            1          | 3000000000            | 'int'
            1          | 007                   | 'int'
            1          | 0.123456789           | 'float'
            1          | 0.1234567890123456789 | 'double'
            1          | 1.005                 | {'type':'bytes','logicalType':'decimal','precision':9,'scale':2}
            1          | 1000                  | {'type':'bytes','logicalType':'decimal','precision':4,'scale':2}
            1          | 2                     | 'boolean'
            2024-02-29 | 2024-02-29 07:15:00   | {'type':'int','logicalType':'date'}
            A          | B                     | {'type':'enum','name':'E','symbols':['A']}
            """)
    void aValueThatAPinnedTypeWouldChangeIsAnError(String fits, String misfit, String type) throws Exception {
        byte[] qvd = writeField(STRING, List.of(fits, misfit), "Interpret Text", "true");

        assertMalformed(qvd, "Field 'F' in row 2 holds '" + misfit + "'", pinned("{'name':'F','type':" + type + "}"));
    }

    @Test
    void aPinnedSchemaIsEnforcedOnNullsAndAbsentFields() throws Exception {
        byte[] qvd = writeField(INT, Arrays.asList(1, null));

        assertMalformed(qvd, "Field 'F' in row 2 is NULL", pinned("{'name':'F','type':'int'}"));
        assertMalformed(qvd, "requires the field 'G'", pinned("{'name':'G','type':'int'}"));
        assertMalformed(qvd, "none of the QVD's fields", pinned("{'name':'G','type':['null','int']}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <Compression></Compression>       | <Compression>zlib</Compression>      | ompress
            <EncryptionInfo></EncryptionInfo> | <EncryptionInfo>key</EncryptionInfo> | ncrypt
            QvdTableHeader                    | QvxTableHeader                       | QVX
            """)
    void whatCannotBeReadIsMalformedWithItsCause(String from, String to, String cause) {
        String changed = new String(orders, StandardCharsets.ISO_8859_1).replace(from, to);

        assertMalformed(changed.getBytes(StandardCharsets.ISO_8859_1), cause);
    }

    @Test
    void everyTruncationIsMalformed() {
        QvdRecordReader service = enable(new QvdRecordReader());
        for (int length = 0; length < orders.length; length++) {
            byte[] cut = Arrays.copyOf(orders, length);
            assertThatExceptionOfType(MalformedRecordException.class).isThrownBy(() -> read(service, cut));
        }
    }

    @Test
    void noRecordFollowsRowsThatAreMissing() throws Exception {
        byte[] qvd = writeField(INT, List.of(1, 2, 3, 4));
        RecordReader reader = enable(new QvdRecordReader())
                .createRecordReader(Map.of(), new ByteArrayInputStream(qvd, 0, qvd.length - 1), -1, LOG);

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(reader::nextRecord).hasMessageContaining("truncated");
        }
    }

    @Test
    void aFaultAmongRepeatedValuesNamesItsOwnRow() throws Exception {
        List<String> texts = new ArrayList<>(Collections.nCopies(900, "1"));
        texts.set(700, null);
        texts.set(800, "x");
        byte[] qvd = writeField(STRING, texts);

        assertMalformed(qvd, "Field 'F' in row 801 holds 'x'", pinned("{'name':'F','type':['null','int']}"));
        assertMalformed(qvd, "Field 'F' in row 701 is NULL", pinned("{'name':'F','type':'string'}"));
    }

    @Test
    void manyRepeatedValuesComeBackWhicheverWayTheyAreRemembered() throws Exception {
        RecordSchema schema = schema("a", INT, "b", LONG, "c", DOUBLE, "d", STRING, "e", STRING);
        List<List<Object>> rows = new Random(1)
                .ints(120_000, -24_000, 24_000)
                .mapToObj(n -> row(n, n * 3_000_000_000L, n % 7 == 1 ? null : n / 8.0, "t" + n, "u" + n % 50))
                .toList();

        assertThat(read(write(schema, rows))).isEqualTo(new Read(schema, rows));
    }

    @Test
    void aFailingStreamIsNotBadData() {
        InputStream failing = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("repository away");
            }
        };

        assertThatIOException()
                .isThrownBy(() -> enable(new QvdRecordReader()).createRecordReader(Map.of(), failing, -1, LOG))
                .withMessage("repository away");
    }

    @Test
    void recordsArePlainOrderedAndChangeable() throws Exception {
        try (RecordReader reader =
                enable(new QvdRecordReader()).createRecordReader(Map.of(), new ByteArrayInputStream(orders), -1, LOG)) {
            Record first = reader.nextRecord();
            first.setValue("%Order ID", 5);
            first.setValue("Added", "x");
            first.remove(reader.getSchema().getField(1));
            reader.getSchema().removeField("Order.Day");

            assertThat(first).isExactlyInstanceOf(MapRecord.class);
            assertThat(first.toMap().toString()).isEqualTo("{%Order ID=5, OrderDay=1.00000005E7, Added=x}");
            assertThat(reader.nextRecord().getValues()).containsExactly(2, 1e-7);
            assertThat(reader.nextRecord()).isNull();
            assertThat(reader.nextRecord()).isNull();
        }
    }

    private static void assertMalformed(byte[] qvd, String message, String... properties) {
        assertThatExceptionOfType(MalformedRecordException.class)
                .isThrownBy(() -> read(qvd, properties))
                .withMessageContaining(message);
    }

    /** Each schema has one LONG field of the schema's name. */
    private static final class Registry extends AbstractControllerService implements SchemaRegistry {
        @Override
        public RecordSchema retrieveSchema(SchemaIdentifier identifier) {
            return schema(identifier.getName().orElseThrow(), LONG);
        }

        @Override
        public Set<SchemaField> getSuppliedSchemaFields() {
            return EnumSet.of(SchemaField.SCHEMA_NAME);
        }
    }
}
