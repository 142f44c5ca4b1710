package io.github.nifiqvd.core.parquet;

import static io.github.nifiqvd.core.Tables.dual;
import static io.github.nifiqvd.core.Tables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Corpus;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.value.TableWriter;
import io.github.nifiqvd.core.value.ValueType;
import io.github.nifiqvd.core.value.WriteOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ToParquetTest {
    @TempDir
    private Path folder;

    private Connection duckDb;

    @BeforeEach
    void connect() throws SQLException {
        duckDb = Conversions.duckDb();
    }

    @AfterEach
    void disconnect() throws SQLException {
        duckDb.close();
    }

    @ParameterizedTest
    @EnumSource
    void duckDbReadsEveryTypeAndItsBounds(Codec codec) throws Exception {
        List<Field> fields = List.of(
                Field.named("%Order ID"),
                Field.named("long"),
                Field.named("double"),
                Field.named("decimal"),
                Field.named("mixed"),
                Field.named("date").withFormat(NumberFormat.of("DATE", "")),
                Field.named("time").withFormat(NumberFormat.of("TIME", "")),
                Field.named("timestamp").withFormat(NumberFormat.of("TIMESTAMP", "")),
                Field.named("nothing"));
        List<Object> first =
                row(-1, 5e9, -2.5, dual(-0.1, "-0.10000000000000000001"), 7, -52_593, 0.5, 46_210.75, null);
        List<Object> second = row(2, null, 0.25, dual(12.5, "12.5"), "Öl", "", 0.25, 1.5, null);
        for (int copies : new int[] {0, 1, 40_000}) {
            List<List<Object>> rows = Collections.nCopies(copies, List.of(first, second)).stream()
                    .flatMap(List::stream)
                    .toList();
            try (Scratch scratch = new Scratch(null)) {
                assertRoundTrip(Tables.bytes(Tables.table(scratch, fields, rows)), codec, copies + " copies");
            }
        }

        assertThat(Conversions.query(
                                duckDb,
                                "SELECT column_name || ' ' || column_type FROM (DESCRIBE FROM '" + file() + "')")
                        .getFirst())
                .containsExactly(
                        "%Order ID INTEGER",
                        "long BIGINT",
                        "double DOUBLE",
                        "decimal DECIMAL(22,20)",
                        "mixed VARCHAR",
                        "date DATE",
                        "time TIME",
                        "timestamp TIMESTAMP",
                        "nothing VARCHAR");
        assertThat(Conversions.query(
                                duckDb,
                                "SELECT concat(stats_min_value, ' ', stats_max_value, ' ', stats_null_count) FROM parquet_metadata('"
                                        + file() + "')")
                        .getFirst())
                .startsWith(
                        "-1 2 0",
                        "5000000000 5000000000 40000",
                        "-2.5 0.25 0",
                        "-0.10000000000000000001 12.50000000000000000000 0",
                        "7 Öl 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"m,zz,,Öl,ab", "prefixed 5,prefixed 9,prefixed 1,prefixed 4", "b,abcdefgh,c,abcdefg,ca,b"})
    void theBoundsOfTextsAreThoseThatDuckDbFinds(String texts) throws Exception {
        try (Scratch scratch = new Scratch(null)) {
            List<List<Object>> rows =
                    Stream.of(texts.split(",")).map(text -> row(text)).toList();
            assertRoundTrip(Tables.bytes(Tables.table(scratch, List.of(Field.named("t")), rows)), Codec.SNAPPY, texts);
        }

        assertThat(Conversions.query(
                        duckDb, "SELECT stats_min_value, stats_max_value FROM parquet_metadata('" + file() + "')"))
                .isEqualTo(Conversions.query(duckDb, "SELECT min(t || ''), max(t || '') FROM '" + file() + "'"));
    }

    @Test
    void aGroupOfFewValuesGetsADictionaryHoweverFarApartTheyAreStored() {
        int[] numbers = IntStream.range(0, 100).map(row -> row % 2 * 1_000_000).toArray();

        try (Scratch scratch = new Scratch(null)) {
            assertThat(DictionaryIds.of(numbers, numbers.length, scratch)).isNotNull();
        }
    }

    @Test
    void aTableOfSeveralRowGroupsComesBack() throws Exception {
        Random random = new Random(1);
        Table table;
        try (Scratch scratch = new Scratch(null)) {
            TableWriter writer = new TableWriter(
                    List.of("id", "some", "far"), Collections.nCopies(3, ValueType.INT), WriteOptions.DEFAULT, scratch);
            for (int row = 0; row < 1_100_000; row++) {
                writer.set(0, row);
                writer.set(1, row % 7 == 0 ? null : random.nextInt(70_000));
                writer.set(2, row < 1 << 20 ? row : random.nextInt(9) * 100_000);
                writer.endRow();
            }
            table = writer.finish(TableInfo.named("Test"));
            assertRoundTrip(Tables.bytes(table), Codec.SNAPPY, "large");
        }
        assertThat(Conversions.query(duckDb, "SELECT count(*) FROM '" + file() + "' WHERE id >= 1099990"))
                .containsExactly(List.of("10"));
    }

    @Test
    @EnabledIfSystemProperty(named = "qvd.shared", matches = ".+")
    void everyCorpusFileKeepsItsValuesBothWays() throws Exception {
        List<Path> returned = new ArrayList<>();
        for (Path qvd : Corpus.qlikFiles()) {
            returned.add(Files.write(
                    folder.resolve(returned.size() + ".qvd"),
                    assertRoundTrip(Files.readAllBytes(qvd), Codec.SNAPPY, qvd.toString())));
        }
        assertThat(Corpus.lint(returned)).isEmpty();
    }

    private byte[] assertRoundTrip(byte[] qvd, Codec codec, String name) throws Exception {
        List<List<String>> expected = Conversions.typedValues(qvd);
        Conversions.toParquet(qvd, codec, file());
        byte[] returned = Conversions.toQvd(Files.readAllBytes(file()));

        assertSame(Conversions.query(duckDb, "FROM '" + file() + "'"), expected, name + " in DuckDB");
        assertSame(Conversions.typedValues(returned), expected, name + " as a QVD again");
        return returned;
    }

    private static void assertSame(List<List<String>> found, List<List<String>> expected, String name) {
        assertThat(found.size()).isEqualTo(expected.size());
        for (int column = 0; column < found.size(); column++) {
            assertThat(found.get(column).size()).isEqualTo(expected.get(column).size());
            int row = Arrays.mismatch(
                    found.get(column).toArray(), expected.get(column).toArray());
            if (row >= 0) {
                assertThat(found.get(column).get(row))
                        .as("%s, column %d, row %d", name, column, row)
                        .isEqualTo(expected.get(column).get(row));
            }
        }
    }

    private Path file() {
        return folder.resolve("table.parquet");
    }
}
