package io.github.nifiqvd.core.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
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

    /** Snappy cannot expand further. A page that claims more is given no memory on trust. */
    private static final int LIKELY_EXPANSION = 32;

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
        boolean likely = expected <= (long) LIKELY_EXPANSION * length;
        into.reserve(likely ? expected : 0);
        int at = into.size();
        InputStream packed = new ByteArrayInputStream(bytes, start, length);
        switch (this) {
            case SNAPPY -> {
                // The native code writes as much as the page claims, so the claim is checked first.
                if (likely && Snappy.uncompressedLength(bytes, start, length) == expected) {
                    into.skip(Snappy.uncompress(bytes, start, length, into.array(), at));
                }
            }
            case ZSTD -> {
                if (likely) {
                    into.skip((int) Zstd.decompressByteArray(into.array(), at, expected, bytes, start, length));
                } else {
                    drain(new ZstdInputStreamNoFinalizer(packed), expected, into);
                }
            }
            case GZIP -> drain(new GZIPInputStream(packed), expected, into);
            case UNCOMPRESSED -> into.write(bytes, start, length);
        }
        if (into.size() - at != expected) {
            throw new IOException("a page does not have the size that its header gives");
        }
    }

    /** Takes memory only as the bytes arrive, and stops one past those that are expected. */
    private static void drain(InputStream content, int expected, Buffer into) throws IOException {
        try (content) {
            into.write(content.readNBytes(expected + 1));
        }
    }
}
