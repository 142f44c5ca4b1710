package io.github.nifiqvd.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JDK's two readers judge: one goes by the directory, and the other by the records around the data. */
class ZipEnvelopeTest {
    private static final LocalDateTime TIME = LocalDateTime.of(2026, 12, 31, 23, 59, 58);

    @TempDir
    private Path folder;

    @Test
    void bothKindsOfReaderFindTheEntry() throws IOException {
        byte[] content = "Größe".repeat(100).getBytes(UTF_8);
        Path file = folder.resolve("Test.zip");
        try (OutputStream out = Files.newOutputStream(file)) {
            Packed packed = new Packed(new ZipEnvelope("../Aufträge.qvd", TIME), out);
            packed.prepare(ByteBuffer.wrap(content)).run();
            packed.finish();
        }

        try (ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
                ZipInputStream stream = new ZipInputStream(Files.newInputStream(file))) {
            ZipEntry entry = zip.getEntry("Aufträge.qvd");
            assertThat(entry.getTimeLocal()).isEqualTo(TIME);
            assertThat(zip.getInputStream(entry).readAllBytes()).isEqualTo(content);
            assertThat(stream.getNextEntry().getName()).isEqualTo("Aufträge.qvd");
            assertThat(stream.readAllBytes()).isEqualTo(content);
            assertThat(stream.getNextEntry()).isNull();
        }
    }

    /** The data is a hole in the file. */
    @ParameterizedTest
    @CsvSource({"4294967294, 10", "4294967295, 10", "4294967296, 10", "4294967000, 4294967290", "9000000000, 5000000000"
    })
    void theDirectoryHoldsSizesAroundAndBeyondFourGigabytes(long size, long packedSize) throws IOException {
        ZipEnvelope envelope = new ZipEnvelope("Test.qvd", TIME);
        Path file = folder.resolve("Test.zip");
        try (FileChannel out = FileChannel.open(
                file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SPARSE)) {
            int start = out.write(ByteBuffer.wrap(envelope.opening()));
            out.write(ByteBuffer.wrap(envelope.closing(7, size, packedSize)), start + packedSize);
        }

        try (ZipFile zip = new ZipFile(file.toFile())) {
            ZipEntry entry = zip.getEntry("Test.qvd");
            assertThat(List.of(entry.getCrc(), entry.getSize(), entry.getCompressedSize()))
                    .containsExactly(7L, size, packedSize);
        }
    }

    @Test
    void aNameThatNoZipCanHoldIsRefused() {
        assertThatThrownBy(() -> new ZipEnvelope("ä".repeat(40_000), TIME))
                .hasMessageContaining("Shorten the filename");
    }
}
