package io.github.nifiqvd.core.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.Corpus;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.ColumnBuilder;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIfSystemProperty(named = "qvd.shared", matches = ".+")
class CorpusTest {
    /** Prints, for each file, a checksum of each column's cells in row order. */
    private static final String CHECKSUMS = """
            import struct, zlib
            def cell(n, t):
              kind = b'' if n is None else b'i' if isinstance(n, int) else b'd'
              return kind + (b'' if n is None else struct.pack('>d', n)) + (b'' if t is None else b't' + t.encode()) + b';'
            for p in paths:
              q = qvdref.read(p)
              rows = [int.from_bytes(q.index[r * q.size:(r + 1) * q.size], 'little') for r in range(q.count)]
              sums = []
              for f, symbols in zip(q.fields, q.symbols):
                cells, shift, mask = [b'-'] * -f.bias + [cell(*s) for s in symbols], f.bit_offset, (1 << f.bit_width) - 1
                sums.append(zlib.crc32(b''.join([cells[row >> shift & mask] for row in rows])))
              print(sums)
            """;

    @Test
    void decodesEveryCellAsTheIndependentDecoderDoes() throws IOException {
        List<Path> files = Corpus.qlikFiles();
        List<String> expected = Corpus.python(CHECKSUMS, files);

        assertThat(files).hasSizeGreaterThan(200).hasSameSizeAs(expected);
        for (int i = 0; i < files.size(); i++) {
            try (Scratch scratch = new Scratch(null)) {
                Table table = Tables.read(Files.readAllBytes(files.get(i)), scratch);
                List<Long> sums = IntStream.range(0, table.columns().size())
                        .mapToObj(c -> checksum(table, c))
                        .toList();
                assertThat(sums).as("%s", files.get(i)).hasToString(expected.get(i));
            }
        }
    }

    @Test
    void encodesTheCellsIntoQliksOwnSymbolTables(@TempDir Path folder) throws IOException {
        List<Path> written = new ArrayList<>();
        for (Path path : Corpus.qlikFiles()) {
            try (Scratch scratch = new Scratch(null);
                    QvdFile original = QvdFile.open(path, scratch)) {
                byte[] qvd = Tables.bytes(rebuild(original.table(), scratch));
                Table copy = Tables.read(qvd, scratch);
                for (int c = 0; c < copy.columns().size(); c++) {
                    assertThat(symbolBytes(copy, c))
                            .as("%s, field %d", path, c)
                            .isEqualTo(symbolBytes(original.table(), c));
                    assertThat(checksum(copy, c)).isEqualTo(checksum(original.table(), c));
                }
                written.add(Files.write(folder.resolve(written.size() + ".qvd"), qvd));
            }
        }
        assertThat(Corpus.lint(written)).isEmpty();
    }

    @Test
    void writesTheHeaderAsQlikDoes() throws IOException {
        byte[] original =
                Files.readAllBytes(Corpus.path("corpus/qlik/ptarmiganlabs__ctrl-q-qvd-viewer/part_categories.qvd"));
        try (Scratch scratch = new Scratch(null)) {
            assertThat(comparable(Tables.bytes(Tables.read(original, scratch)))).isEqualTo(comparable(original));
        }
    }

    @Test
    void readsOtherWriters() {
        Path qlik = Corpus.qlikFiles().stream()
                .filter(file -> file.endsWith("test_qvd_null.qvd"))
                .findFirst()
                .orElseThrow();

        assertThat(numbersFirst(Corpus.path("corpus/other-writers/qvdrs-nulls.qvd")))
                .isEqualTo(numbersFirst(qlik));
        for (String name : List.of("all-null", "constant", "types")) {
            assertThat(Tables.rows(Corpus.path("corpus/other-writers/pyqvd-" + name + ".qvd")))
                    .isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "damaged-header-cut, first part of its header is missing",
        "damaged-no-nul, NUL bytes of its data were replaced",
        "git-lfs-pointer, git lfs pull",
        "header-only-no-nul, only a QVD",
        "sense2015-container, binary container"
    })
    void namesWhatAFileIsInstead(String name, String cause) {
        assertThatThrownBy(() -> Tables.rows(Corpus.path("corpus/not-qvd/" + name + ".qvd")))
                .isInstanceOf(QvdException.class)
                .hasMessageContaining(cause);
    }

    /** Other writers store a bare number where Qlik has a dual. */
    private static List<Object> numbersFirst(Path qvd) {
        return Tables.rows(qvd).stream()
                .flatMap(List::stream)
                .map(cell -> cell instanceof Tables.Dual dual ? dual.number() : cell)
                .map(cell -> cell instanceof Number number ? number.doubleValue() : cell)
                .toList();
    }

    private static String comparable(byte[] qvd) {
        String text = new String(qvd, ISO_8859_1);
        return text.substring(0, text.indexOf(0) + 1).replaceAll("<(CreatorDoc|CreateUtcTime|Bit\\w+)>[^<]*", "<$1>");
    }

    private static Table rebuild(Table table, Scratch scratch) {
        List<ColumnBuilder> builders = new ArrayList<>();
        for (int c = 0; c < table.columns().size(); c++) {
            ColumnBuilder builder = new ColumnBuilder(scratch, 1);
            forEachCell(table, c, cell -> builder.append(cell == null ? RowCursor.NULL : builder.intern(cell)));
            builders.add(builder);
        }
        return Table.of(table.info(), table.fields(), builders);
    }

    private static byte[] symbolBytes(Table table, int column) {
        Bytes bytes = table.columns().get(column).symbols().bytes();
        ByteBuffer all = ByteBuffer.allocate((int) bytes.size());
        bytes.read(0, all);
        return all.array();
    }

    private static long checksum(Table table, int column) {
        CRC32 sum = new CRC32();
        forEachCell(table, column, cell -> {
            if (cell != null && cell.hasNumber()) {
                sum.update(cell.isInt() ? 'i' : 'd');
                sum.update(ByteBuffer.allocate(Double.BYTES)
                        .putDouble(cell.number())
                        .array());
            }
            if (cell != null && cell.hasText()) {
                sum.update('t');
                sum.update(cell.text().getBytes(UTF_8));
            }
            sum.update(cell == null ? '-' : ';');
        });
        return sum.getValue();
    }

    private static void forEachCell(Table table, int column, Consumer<Symbol> action) {
        Symbols.Reader symbols = table.columns().get(column).symbols().reader();
        RowCursor cursor = table.rows().open();
        for (int rows = cursor.next(); rows > 0; rows = cursor.next()) {
            for (int i = 0; i < rows; i++) {
                int number = cursor.column(column)[i];
                action.accept(number == RowCursor.NULL ? null : symbols.get(number));
            }
        }
    }
}
