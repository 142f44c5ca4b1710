package io.github.nifiqvd.services;

import static io.github.nifiqvd.services.QvdServices.LOG;
import static io.github.nifiqvd.services.QvdServices.enable;
import static io.github.nifiqvd.services.QvdServices.read;
import static io.github.nifiqvd.services.QvdServices.row;
import static io.github.nifiqvd.services.QvdServices.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.nifiqvd.core.Corpus;
import io.github.nifiqvd.services.QvdServices.Read;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.RecordSchema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Files that Qlik and other tools wrote, which are not part of this repository. */
@EnabledIfSystemProperty(named = "qvd.shared", matches = ".+")
class CorpusRecordsTest {
    private final Path corpus = Path.of(System.getProperty("qvd.shared"), "corpus");

    @Test
    void everyFieldHasItsListedType() throws Exception {
        QvdRecordReader service = enable(new QvdRecordReader());
        Map<String, RecordSchema> schemas = new HashMap<>();
        List<String> wrong = new ArrayList<>();
        List<String> lines = Files.readAllLines(corpus.resolve("typed.tsv"));
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split("\t", -1);
            if (!schemas.containsKey(cells[0])) {
                try (InputStream in = Files.newInputStream(corpus.resolve(cells[0]));
                        RecordReader reader = service.createRecordReader(Map.of(), in, -1, LOG)) {
                    schemas.put(cells[0], reader.getSchema());
                }
            }
            String type = schemas.get(cells[0])
                    .getField(Integer.parseInt(cells[1]))
                    .getDataType()
                    .getFieldType()
                    .name();
            if (!cells[3].equals("any") && !cells[3].equals(type)) {
                wrong.add(line + " is " + type);
            }
        }

        assertThat(schemas).hasSizeGreaterThan(200);
        assertThat(wrong).isEmpty();
    }

    @Test
    void displayModeGivesTheTextThatQlikLoaded() throws Exception {
        QvdRecordReader service = enable(new QvdRecordReader(), "Value Mode", "Display");
        List<Path> sources = files("qlik", ".*\\.(csv|txt)").stream()
                .filter(source -> Files.exists(qvdBeside(source)))
                .toList();
        List<String> wrong = new ArrayList<>();
        long compared = 0;
        for (Path source : sources) {

            Read read = read(service, Files.readAllBytes(qvdBeside(source)));
            List<CSVRecord> lines = parse(source);
            List<String> header = lines.getFirst().toList();
            assertThat(read.rows()).as("%s", source).hasSize(lines.size() - 1);
            for (int column = 0; column < header.size(); column++) {
                int field = read.schema().getFieldNames().indexOf(header.get(column));
                for (int row = 0; field >= 0 && row < read.rows().size(); row++, compared++) {
                    String shown = (String)
                            Objects.requireNonNullElse(read.rows().get(row).get(field), "");
                    String loaded = lines.get(row + 1).get(column);
                    if (!shown.strip().equals(loaded.strip()) && wrong.size() < 40) {
                        wrong.add(source.getFileName() + " " + header.get(column) + ": " + shown + " / " + loaded);
                    }
                }
            }
        }

        assertThat(sources).hasSizeGreaterThan(16);
        assertThat(wrong).isEmpty();
        assertThat(compared).isGreaterThan(700_000);
    }

    private static Path qvdBeside(Path source) {
        return Path.of(source.toString().replaceFirst("...$", "qvd"));
    }

    private static List<CSVRecord> parse(Path source) throws Exception {
        String text = new String(Files.readAllBytes(source), StandardCharsets.UTF_8).replace("\ufeff", "");
        String header = text.lines().findFirst().orElseThrow();
        char separator = header.contains("\t") ? '\t' : header.contains(";") ? ';' : ',';
        return CSVParser.parse(
                        text,
                        CSVFormat.DEFAULT.builder().setDelimiter(separator).get())
                .getRecords();
    }

    @Test
    void everyFileSurvivesBeingReadAndWrittenAsRecords(@TempDir Path folder) throws Exception {
        List<Path> small = new ArrayList<>();
        QvdRecordReader typed = enable(new QvdRecordReader());
        QvdRecordReader strings = enable(new QvdRecordReader(), "All Fields Are Strings", "true");
        for (Path file : files("qlik", ".*\\.qvd")) {
            byte[] original = Files.readAllBytes(file);
            Read read = read(typed, original);

            byte[] written = write(read.schema(), read.rows());
            assertThat(read(strings, written).rows())
                    .as("%s", file)
                    .isEqualTo(read(strings, original).rows());
            if (written.length < 200_000) {
                small.add(Files.write(folder.resolve(small.size() + ".qvd"), written));
            }
        }
        assertThat(small).hasSizeGreaterThan(100);
        assertThat(Corpus.lint(small)).isEmpty();
    }

    @Test
    void filesOfOtherWritersAreRead() throws Exception {
        Path others = corpus.resolve("other-writers");
        byte[] nulls = Files.readAllBytes(files("qlik", "test_qvd_null.qvd").getFirst());

        assertThat(read(Files.readAllBytes(others.resolve("qvdrs-nulls.qvd")))).isEqualTo(read(nulls));
        assertThat(read(Files.readAllBytes(others.resolve("pyqvd-types.qvd")), "All Fields Are Strings", "true")
                        .rows())
                .startsWith(row("1", "1.5", "a", "2020-01-02", "2020-01-02 03:04:05", "03:04:05", "2.125", "12.34"));
        for (Path file : files("other-writers", ".*\\.qvd")) {
            assertThat(read(Files.readAllBytes(file)).rows()).isNotEmpty();
        }
    }

    @Test
    void whatIsNoQvdIsMalformed() throws Exception {
        Map<String, String> causes = Map.of(
                "header-only-no-nul.qvd",
                "only a QVD's XML header",
                "damaged-header-cut.qvd",
                "part of its header is missing",
                "git-lfs-pointer.qvd",
                "Git LFS",
                "damaged-no-nul.qvd",
                "saved or sent as text",
                "sense2015-container.qvd",
                "binary container");
        causes.forEach((name, cause) -> assertThatExceptionOfType(MalformedRecordException.class)
                .isThrownBy(
                        () -> read(Files.readAllBytes(corpus.resolve("not-qvd").resolve(name))))
                .withMessageContaining(cause));
    }

    private List<Path> files(String folder, String names) throws Exception {
        try (Stream<Path> all = Files.walk(corpus.resolve(folder))) {
            return all.filter(file -> Files.isRegularFile(file)
                            && file.getFileName().toString().matches(names))
                    .sorted()
                    .toList();
        }
    }
}
