package io.github.nifiqvd.core.parquet;

import com.github.luben.zstd.Zstd;
import io.github.nifiqvd.core.QvdException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** How a Parquet file's pages are compressed. */
public enum Codec {
    SNAPPY,
    ZSTD,
    GZIP,
    UNCOMPRESSED;

    private static final int ZSTD_LEVEL = 3;
    /** Bytes that will not compress grow by a sixth under Snappy, and by less under Zstandard. */
    private static final int WORST_GROWTH = 6;

    private static final int WORST_OVERHEAD = 128;

    static Codec of(CompressionCodec stored, String column) {
        return Stream.of(values())
                .filter(codec -> codec.stored() == stored)
                .findFirst()
                .orElseThrow(() -> QvdException.of(
                        "Column '%s' is compressed with %s, which is not supported. Write the file with Snappy, Zstandard or gzip.",
                        column, stored));
    }

    CompressionCodec stored() {
        return CompressionCodec.valueOf(name());
    }

    void compress(Buffer page, Buffer into) throws IOException {
        byte[] bytes = page.array();
        int length = page.size();
        into.clear().reserve(length + length / WORST_GROWTH + WORST_OVERHEAD);
        byte[] out = into.array();
        switch (this) {
            case SNAPPY -> into.skip(Snappy.compress(bytes, 0, length, out, 0));
            case ZSTD -> into.skip((int) Zstd.compressByteArray(out, 0, out.length, bytes, 0, length, ZSTD_LEVEL));
            case GZIP -> {
                try (OutputStream gzip = new GZIPOutputStream(into)) {
                    gzip.write(bytes, 0, length);
                }
            }
            case UNCOMPRESSED -> into.write(bytes, 0, length);
        }
    }

    /** Adds exactly so many bytes, or throws. */
    void expand(byte[] bytes, int start, int length, int expected, Buffer into) throws IOException {
        into.reserve(expected);
        byte[] out = into.array();
        int at = into.size();
        long found = switch (this) {
            // Snappy's native code writes as much as the page claims, so the claim is checked first.
            case SNAPPY ->
                Snappy.uncompressedLength(bytes, start, length) == expected
                        ? Snappy.uncompress(bytes, start, length, out, at)
                        : -1;
            case ZSTD -> Zstd.decompressByteArray(out, at, expected, bytes, start, length);
            case GZIP -> {
                try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(bytes, start, length))) {
                    yield gzip.readNBytes(out, at, expected) + (gzip.read() < 0 ? 0L : 1L);
                }
            }
            case UNCOMPRESSED -> {
                System.arraycopy(bytes, start, out, at, Math.min(length, expected));
                yield length;
            }
        };
        if (found != expected) {
            throw new IOException("a page does not have the size that its header gives");
        }
        into.skip(expected);
    }
}
