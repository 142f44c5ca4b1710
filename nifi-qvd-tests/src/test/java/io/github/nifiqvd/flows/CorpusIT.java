package io.github.nifiqvd.flows;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Corpus;
import io.github.nifiqvd.server.Flow;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Files that Qlik wrote, against the CSVs that it loaded them from. */
@EnabledIfSystemProperty(named = "qvd.shared", matches = ".+")
class CorpusIT extends LoadTestBase {
    private static final Map<String, String> FOLDERS = Map.of(
            "parts", "ptarmiganlabs__ctrl-q-qvd-viewer",
            "stockholm_temp", "ptarmiganlabs__ctrl-q-qvd-viewer",
            "AAPL", "SBentley__qvd-utils");

    @Test
    void qliksQvdsGiveTheCsvsThatQlikLoaded() throws IOException {
        convert("qvd", "csv");
        for (String name : FOLDERS.keySet()) {
            assertSameRows(values(folder.resolve("out/" + name + ".csv")), values(original(name, "csv")));
        }
    }

    @Test
    void thoseCsvsGiveQvdsWithTheirValues() throws IOException {
        convert("csv", "qvd");
        Flow back = conversion("qvd-to-csv", "out", "back");
        back.trigger();
        back.await(FOLDERS.size());
        for (String name : FOLDERS.keySet()) {
            assertThat(Corpus.lint(List.of(folder.resolve("out/" + name + ".qvd"))))
                    .isEmpty();
            assertSameRows(values(folder.resolve("back/" + name + ".csv")), values(original(name, "csv")));
        }
    }

    @Test
    void anUpsertIntoQliksFileChangesExactlyItsRows() throws Exception {
        Path original = original("parts", "qvd");
        Files.write(qvd, Files.readAllBytes(original));
        database.execute(
                "CREATE TABLE parts (part_num VARCHAR(20), name VARCHAR(99), part_cat_id INT, modified TIMESTAMP)",
                """
                INSERT INTO parts VALUES ('0901', 'Renamed', 1, TIMESTAMP '2025-01-01 00:00:00'),
                  ('0687b1', 'Set 0687 Activity Booklet 1', 17, TIMESTAMP '2025-01-01 00:00:00'),
                  ('new-1', 'New', 999, TIMESTAMP '2025-01-01 00:00:00')""");
        Flow flow = load(
                "incremental-insert-update",
                Map.of(
                        "Table", "parts",
                        "Columns", "part_num, name, part_cat_id",
                        "Key Fields", "part_num",
                        "Watermark Column", "modified"));

        assertThat(flow.run().mergeSummary()).startsWith("1 inserted, 1 updated, 0 deleted");
        assertThat(Corpus.lint(List.of(qvd))).isEmpty();
        assertThat(Corpus.python("""
                from collections import Counter
                old, new = (Counter(tuple(row) for row in qvdref.read(p).rows()) for p in paths)
                for sign, rows in ('-', old - new), ('+', new - old):
                  for row in sorted(rows.elements(), key=lambda row: row[1][1]):
                    print(sign, row[0], row[1][1], row[2][0])""", List.of(original, qvd)))
                .containsExactly(
                        "- (901, '0901') Baseplate 16 x 30 with Set 080 Yellow House Print 1",
                        "+ (None, 'new-1') New 999",
                        "+ (901, '0901') Renamed 1");
    }

    private void convert(String from, String to) throws IOException {
        Flow flow = conversion(from + "-to-" + to, "in", "out");
        for (String name : FOLDERS.keySet()) {
            Files.copy(original(name, from), folder.resolve("in/" + name + "." + from));
        }
        flow.trigger();
        flow.await(FOLDERS.size());
    }

    private static Path original(String name, String extension) {
        return Corpus.path("corpus/qlik/%s/%s.%s".formatted(FOLDERS.get(name), name, extension));
    }

    private static void assertSameRows(List<List<String>> actual, List<List<String>> expected) {
        assertThat(actual.size()).isEqualTo(expected.size());
        List<String> differences = new ArrayList<>();
        for (int row = 0; row < expected.size() && differences.size() < 5; row++) {
            if (!actual.get(row).equals(expected.get(row))) {
                differences.add(actual.get(row) + " is not " + expected.get(row));
            }
        }
        assertThat(differences).isEmpty();
    }

    /** The cells as they are spelled, less the zeros that end a fraction and the outer spaces that Qlik drops. */
    private static List<List<String>> values(Path csv) throws IOException {
        try (CSVParser parser = CSVParser.parse(Files.readString(csv).replace("\uFEFF", ""), CSVFormat.RFC4180)) {
            return parser.stream()
                    .map(row -> row.stream()
                            .map(String::strip)
                            .map(cell -> cell.matches("-?\\d+\\.\\d+")
                                    ? new BigDecimal(cell).stripTrailingZeros().toPlainString()
                                    : cell)
                            .toList())
                    .toList();
        }
    }
}
