package io.github.nifiqvd.core.format;

import static io.github.nifiqvd.core.Tables.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.value.Moment;
import io.github.nifiqvd.core.value.TableWriter;
import io.github.nifiqvd.core.value.ValueType;
import io.github.nifiqvd.core.value.WriteOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table of many pieces, whose symbols are made, copied or reordered across the seams. */
class PiecesTest {
    private static final int ROWS = 200_000;
    private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 0, 0);

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void anyNumberOfThreadsWritesTheSameRowsToAStreamAndAFile(int threads) throws IOException {
        try (Scratch scratch = new Scratch(null)) {
            Table table = table(scratch);
            ByteArrayOutputStream stream = new ByteArrayOutputStream();
            QvdWriter.write(table, Archive.NONE, "", stream, scratch, new Workers(threads));
            Path file = Files.createFile(folder.resolve("Test.qvd"));
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                QvdWriter.write(table, Archive.NONE, "", channel, scratch, new Workers(threads));
            }

            List<List<Object>> expected = Tables.rows(table);
            assertThat(Tables.rows(stream.toByteArray()).equals(expected)).isTrue();
            assertThat(Tables.rows(file).equals(expected)).isTrue();
            assertThat(QvdLint.findings(stream.toByteArray())).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ZIP", "GZIP"})
    void piecesThatAreDeflatedApartMakeOneStream(Archive archive) {
        try (Scratch scratch = new Scratch(null)) {
            Table table = table(scratch);
            ByteArrayOutputStream stream = new ByteArrayOutputStream();
            QvdWriter.write(table, archive, "Test.qvd", stream, scratch, new Workers(3));

            assertThat(Tables.rows(stream.toByteArray()).equals(Tables.rows(table)))
                    .isTrue();
        }
    }

    @Test
    void aStreamThatFailsMidwayFailsTheWrite() {
        OutputStream full = new OutputStream() {
            private int writes;

            @Override
            public void write(int value) throws IOException {
                if (++writes > 3_000_000) {
                    throw new IOException("No space left");
                }
            }
        };
        try (Scratch scratch = new Scratch(null)) {
            assertThatThrownBy(() -> QvdWriter.write(table(scratch), Archive.NONE, "", full, scratch, new Workers(3)))
                    .hasRootCauseMessage("No space left");
        }
    }

    private static Table table(Scratch scratch) {
        TableWriter writer = new TableWriter(
                List.of("id", "time", "text", "backwards"),
                Collections.nCopies(4, ValueType.STRING),
                WriteOptions.DEFAULT,
                scratch);
        long[] backwards = IntStream.range(0, ROWS)
                .mapToLong(row -> writer.field(3).keep(writer.field(3).text("b" + row)))
                .toArray();
        Random random = new Random(1);
        long[] steps = {1000, 1_000_000, 1_000_000_000, Moment.NANOS_PER_DAY};
        for (int row = 0; row < ROWS; row++) {
            writer.set(0, row - 5);
            writer.set(
                    1,
                    row % 9 == 0
                            ? null
                            : START.plusNanos(steps[row % 4] * random.nextInt(9000))
                                    .plusDays(row / 99));
            writer.set(2, "Öl " + random.nextInt(ROWS));
            writer.field(3).append(backwards[ROWS - 1 - row]);
            writer.endRow();
        }
        return writer.finish(TableInfo.named("Test"));
    }
}
