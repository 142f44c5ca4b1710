package io.github.nifiqvd.core;

import io.github.nifiqvd.core.format.FieldHeader;
import io.github.nifiqvd.core.format.QvdHeader;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;

/**
 * Lists each way in which a QVD departs from what Qlik writes. It unpacks the rows by its own, slow means, and asks the
 * independent decoder too if that is at hand.
 */
public final class QvdLint {
    private QvdLint() {}

    public static List<String> findings(Path qvd) {
        try (InputStream in = unwrapped(Files.readAllBytes(qvd))) {
            return findings(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The findings in every file of a QVD Path, which may have a * for segments. */
    public static List<String> findingsInAll(String qvdPath) {
        Path pattern = Path.of(qvdPath);
        List<String> findings = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(
                pattern.getParent(), pattern.getFileName().toString())) {
            files.forEach(file -> findings(file).forEach(fault -> findings.add(file + ": " + fault)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return findings;
    }

    public static List<String> findings(byte[] qvd) {
        QvdHeader header = QvdReader.readHeader(new ByteArrayInputStream(qvd));
        int body = 0;
        while (qvd[body] != 0) {
            body++;
        }
        body++;
        List<String> findings = new ArrayList<>(ReferenceLint.findings(qvd));
        int bits =
                header.fieldHeaders().stream().mapToInt(FieldHeader::bitWidth).sum();
        if (bits == 0 || bits != Byte.SIZE * header.rowBytes()) {
            findings.add("the widths do not fill a row");
        }
        if (body + header.bodyLength() != qvd.length) {
            findings.add("bytes follow the rows");
        }
        long offset = 0;
        try (Scratch scratch = new Scratch(null)) {
            Table table = Tables.read(qvd, scratch);
            for (int i = 0; i < header.fieldHeaders().size(); i++) {
                FieldHeader field = header.fieldHeaders().get(i);
                Consumer<String> report = fault -> findings.add(field.field().name() + ": " + fault);
                if (field.offset() != offset) {
                    report.accept("its symbols do not follow the previous field's");
                }
                offset += field.length();
                checkBits(field, stored(qvd, body + (int) header.rowsOffset(), header, field), report);
                Set<Object> values = new HashSet<>();
                table.columns().get(i).symbols().forEach((symbol, _) -> {
                    if (!values.add(symbol.hasNumber() ? (Object) (symbol.number() + 0.0) : symbol.text())) {
                        report.accept("two symbols are " + symbol);
                    }
                });
            }
        }
        if (offset != header.rowsOffset()) {
            findings.add("the rows do not follow the symbols");
        }
        return findings;
    }

    private static InputStream unwrapped(byte[] file) throws IOException {
        InputStream in = new ByteArrayInputStream(file);
        if (file[0] == 'P') {
            ZipInputStream zip = new ZipInputStream(in);
            zip.getNextEntry();
            return zip;
        }
        return file[0] == (byte) GZIPInputStream.GZIP_MAGIC ? new GZIPInputStream(in) : in;
    }

    private static void checkBits(FieldHeader field, Set<Long> stored, Consumer<String> report) {
        if (field.bitOffset() % Long.SIZE + field.bitWidth() > Long.SIZE || field.bitWidth() > Integer.SIZE) {
            report.accept("its bits cross a word or exceed 32");
        }
        List<Long> nulls =
                stored.stream().filter(value -> value + field.bias() < 0).toList();
        if (field.bias() != 0 && !(field.bias() == -2 && nulls.equals(List.of(0L)))) {
            report.accept("its Bias does not match its NULLs");
        }
        long[] used = stored.stream()
                .mapToLong(value -> value + field.bias())
                .filter(number -> number >= 0)
                .toArray();
        if (!Arrays.equals(used, LongStream.range(0, field.symbolCount()).toArray())) {
            report.accept("its symbols are unused or not in order of first appearance");
        }
    }

    private static Set<Long> stored(byte[] qvd, int rows, QvdHeader header, FieldHeader field) {
        Set<Long> values = new LinkedHashSet<>();
        for (int row = 0; row < header.rowCount(); row++) {
            long value = 0;
            for (int bit = 0; bit < field.bitWidth(); bit++) {
                int at = field.bitOffset() + bit;
                value |= (long) (qvd[rows + row * header.rowBytes() + at / 8] >> at % 8 & 1) << bit;
            }
            values.add(value);
        }
        return values;
    }
}
