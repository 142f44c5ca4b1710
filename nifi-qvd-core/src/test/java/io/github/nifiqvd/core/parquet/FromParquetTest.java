package io.github.nifiqvd.core.parquet;

import static io.github.nifiqvd.core.parquet.Conversions.writtenByDuckDb;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.table.Field;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FromParquetTest {
    private static final String EVERY_TYPE = """
            SELECT i::INTEGER AS i, (i * 1000003 - 77)::BIGINT AS l, (i % 100)::TINYINT AS tiny, i % 3 = 0 AS flag,
              (4294967295 - i)::UINTEGER AS u32, (18446744073709551615 - i)::UBIGINT AS u64,
              (i / 8)::FLOAT AS f, CASE WHEN i % 5 > 0 THEN i / 7 END AS d,
              (i / 100)::DECIMAL(9, 2) AS d32, (-i / 1000)::DECIMAL(18, 3) AS d64,
              12345678901234567890.123::DECIMAL(38, 3) + i * 100000 AS d128,
              CASE WHEN i % 11 > 0 THEN 'text ' || i END AS s, 'Öl ' || i % 4 AS few, md5(i::VARCHAR)::UUID AS id,
              DATE '1756-01-01' + i::INTEGER * 30 AS day, TIME '07:15:00' + to_milliseconds(i) AS clock,
              TIMESTAMP '2024-03-31 02:30:00' + to_microseconds(i * 1000001) AS us,
              (TIMESTAMP '1960-01-01' + to_milliseconds(i))::TIMESTAMP_MS AS ms,
              make_timestamp_ns(1700000000000000001 + i * 1000000007) AS ns, NULL::INTEGER AS nothing
            FROM range(5000) t(i)""";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COMPRESSION snappy",
                "COMPRESSION zstd, PARQUET_VERSION v2",
                "COMPRESSION gzip, ROW_GROUP_SIZE 2048",
                "COMPRESSION uncompressed, DICTIONARY_SIZE_LIMIT 100000"
            })
    void readsEveryTypeThatDuckDbWrites(String options) throws Exception {
        assertComesBack(EVERY_TYPE, options);
    }

    /** Whole numbers are taken a batch at a time, until one that needs other treatment comes late. */
    @ParameterizedTest
    @ValueSource(strings = {"DICTIONARY_SIZE_LIMIT 1", "DICTIONARY_SIZE_LIMIT 100000, ROW_GROUP_SIZE 2048"})
    void aLateValueOfAnotherKindKeepsItself(String options) throws Exception {
        assertComesBack("""
        SELECT CASE WHEN n = 6000 THEN 123456789012345678 ELSE n END AS long,
          CASE WHEN n = 6000 THEN -9223372036854775807 - 1 ELSE -n END AS least,
          CASE WHEN n = 6000 THEN 1234567890123456.78 ELSE n * 0.25 END::DECIMAL(18, 2) AS digits,
          CASE WHEN n = 6000 THEN TIMESTAMP '9000-01-01 00:00:00.000001'
            ELSE TIMESTAMP '2024-01-01' + to_microseconds(n * 1001) END AS far,
          TIMESTAMP '2024-01-01' + to_days(n::INTEGER) + to_seconds((n = 6000)::INTEGER) AS midnights,
          (TIMESTAMP '1960-01-01' + to_milliseconds(n))::TIMESTAMP_MS AS ms,
          make_timestamp_ns(1700000000000000000 + n * 1000 + (n = 6000)::INTEGER) AS ns
        FROM (SELECT CASE WHEN hash(i) % 3 > 0 OR i >= 6000 THEN i // 2 * 2 END AS n FROM range(9000) t(i))""", options);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DICTIONARY_SIZE_LIMIT 1", "DICTIONARY_SIZE_LIMIT 100000"})
    void tensOfThousandsOfRepeatingValuesKeepTheirRows(String options) throws Exception {
        assertComesBack("""
        SELECT CASE WHEN i % 7 > 0 THEN 'Öl ' || hash(i) % 30000 END AS text, (hash(i) % 30000)::INTEGER / 8 AS number
        FROM range(90000) t(i)""", options);
    }

    private void assertComesBack(String query, String options) throws Exception {
        byte[] qvd = Conversions.toQvd(writtenByDuckDb(query, options));

        try (Connection duckDb = Conversions.duckDb()) {
            List<List<String>> expected = Conversions.query(duckDb, query);
            List<List<String>> found = Conversions.typedValues(qvd);
            for (int column = 0; column < expected.size(); column++) {
                assertThat(found.get(column)).as("column %d", column).isEqualTo(expected.get(column));
            }
        }
        assertThat(QvdLint.findings(qvd)).isEmpty();
    }

    @Test
    void flattensStructsAndSpellsWhatQlikHasNoTypeFor() throws Exception {
        byte[] qvd = Conversions.toQvd(writtenByDuckDb("""
                SELECT CASE WHEN i > 0 THEN {'a': i, 'b': {'c': CASE WHEN i > 1 THEN 'x' END}} END AS s,
                  'ab'::BLOB AS bytes, INTERVAL '1 month 2 days 3 seconds' AS span, TIMESTAMPTZ '2024-01-01 12:00:00+02' AS instant
                FROM range(3) t(i)""", "COMPRESSION snappy"));

        assertThat(QvdReader.readHeader(new ByteArrayInputStream(qvd)).fields())
                .map(Field::name)
                .startsWith("s.a", "s.b.c");
        assertThat(Conversions.typedValues(qvd))
                .map(List::getLast)
                .containsExactly("2", "x", "YWI=", "P1M2DT3S", "2024-01-01 10:00:00");
        assertThat(Conversions.typedValues(qvd).get(1)).containsExactly(null, null, "x");
    }

    @ParameterizedTest
    @EnumSource
    void readsParquetJavasPagesWithDictionariesThatFallBack(ParquetProperties.WriterVersion version) throws Exception {
        MessageType schema = MessageTypeParser.parseMessageType("""
                message m { required int64 id; optional binary s (STRING); optional int96 old; required double d; optional boolean b; }""");
        Path file = folder.resolve("java.parquet");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(schema)
                .withWriterVersion(version)
                .withDictionaryPageSize(2048)
                .withPageRowCountLimit(500)
                .withDictionaryEncoding("d", false)
                .withByteStreamSplitEncoding(true)
                .build()) {
            for (int i = 0; i < 5000; i++) {
                Group row = new SimpleGroup(schema).append("id", (long) i).append("d", i / 4.0);
                writer.write(
                        i / 1000 == 3
                                ? row
                                : row.append("s", "v" + (i < 1000 ? i % 9 : i))
                                        .append("old", new NanoTime(2_440_588 + i, 1000))
                                        .append("b", i % 2 == 0));
            }
        }

        List<List<String>> found = Conversions.typedValues(Conversions.toQvd(Files.readAllBytes(file)));

        try (Connection duckDb = Conversions.duckDb()) {
            assertThat(found).isEqualTo(Conversions.query(duckDb, "FROM '" + file + "'"));
        }
        assertThat(found)
                .map(column -> column.get(1))
                .containsExactly("1", "v1", "1970-01-02 00:00:00.000001", "0.25", "false");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT {'items': [1]} AS o | COMPRESSION snappy | Column 'o.items' is a list
            SELECT MAP {1: 2} AS m     | COMPRESSION snappy | Column 'm' is a list, a map
            SELECT 1 AS n              | COMPRESSION brotli | Column 'n' is compressed with BROTLI
            SELECT chr(0) AS t         | COMPRESSION snappy | Field 't' in row 1 holds a NUL""")
    void namesWhatItCannotConvert(String sql, String options, String message) throws Exception {
        byte[] parquet = writtenByDuckDb(sql, options);

        assertThatThrownBy(() -> Conversions.toQvd(parquet))
                .isInstanceOf(QvdException.class)
                .hasMessageContaining(message);
    }

    @Test
    void damageAnywhereIsEitherHarmlessOrOurOwnError() throws Exception {
        byte[] parquet = writtenByDuckDb(
                "SELECT i, 'v' || i % 3 AS s, i / 3 AS d FROM range(50) t(i)", "COMPRESSION uncompressed");
        int refused = 0;
        for (int at = 0; at < parquet.length; at++) {
            byte[] cut = Arrays.copyOf(parquet, at);
            assertThatThrownBy(() -> Conversions.toQvd(cut)).isInstanceOf(QvdException.class);
            byte[] damaged = parquet.clone();
            damaged[at] ^= (byte) (1 << at % 8);
            try {
                assertThat(QvdLint.findings(Conversions.toQvd(damaged))).isEmpty();
            } catch (QvdException _) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
