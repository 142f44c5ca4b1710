package io.github.nifiqvd.core.format;

import static io.github.nifiqvd.core.Tables.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArchivesTest {

    @Test
    void aZipMayHoldLargeFilesBeforeAndAfterItsQvd() throws IOException {
        byte[] zip = zip("data/", "logo.png", "data/A.QVD", "__MACOSX/._A.qvd", "notes.pdf");

        assertThat(Tables.rows(zip)).containsExactly(row(1), row("a"));
    }

    @Test
    void aZipNeedsExactlyOneQvd() {
        assertThatThrownBy(() -> Tables.rows(zip("A.qvd", "logo.png", "B.qvd"))).hasMessageContaining("UnpackContent");
        assertThatThrownBy(() -> Tables.rows(zip("logo.png"))).hasMessageContaining("holds no QVD");
    }

    @ParameterizedTest
    @EnumSource
    void aCutFileIsRefusedUnlessOnlyAZipsDirectoryIsLost(Archive archive) {
        byte[] whole = qvd(archive);
        int needed = archive == Archive.ZIP ? new String(whole, ISO_8859_1).indexOf("PK\1\2") : whole.length;
        for (int length = 0; length < needed; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> Tables.rows(cut)).isInstanceOf(QvdException.class);
        }
    }

    private static byte[] qvd(Archive archive) {
        try (Scratch scratch = new Scratch(null)) {
            return Tables.bytes(Tables.table(scratch, "F", row(1), row("a")), archive);
        }
    }

    private static byte[] zip(String... names) throws IOException {
        byte[] noise = new byte[100_000];
        new Random(1).nextBytes(noise);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String name : names) {
                zip.putNextEntry(new ZipEntry(name));
                boolean qvd = name.toLowerCase(Locale.ROOT).endsWith(".qvd") && !name.contains("._");
                zip.write(qvd ? qvd(Archive.NONE) : name.endsWith("/") ? new byte[0] : noise);
            }
        }
        return bytes.toByteArray();
    }
}
