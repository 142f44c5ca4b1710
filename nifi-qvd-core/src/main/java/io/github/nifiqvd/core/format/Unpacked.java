package io.github.nifiqvd.core.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** The content of a gzip file, or of a zip file's current entry. Refuses one that expands without end. */
final class Unpacked extends InputStream {
    private final InputStream content;
    private long packedBytes;
    private long unpackedBytes;
    private String entryName = "";

    Unpacked(Archive archive, InputStream packed, int bufferSize) throws IOException {
        InputStream counted = new FilterInputStream(packed) {
            @Override
            public int read(byte[] bytes, int start, int length) throws IOException {
                int count = super.read(bytes, start, length);
                packedBytes += Math.max(count, 0);
                return count;
            }
        };
        // Entry names that are not marked as UTF-8 are in some code page, and any byte must be accepted.
        content = archive == Archive.GZIP
                ? new GZIPInputStream(counted, bufferSize)
                : new ZipInputStream(counted, ISO_8859_1) {
                    {
                        // What is read beyond an entry is pushed back, so both buffers must grow together.
                        buf = new byte[bufferSize];
                        in = new PushbackInputStream(counted, bufferSize);
                    }
                };
    }

    String entryName() {
        return entryName;
    }

    /** Passes over folders and other files, macOS's resource forks among them. Null if no QVD is left. */
    @Nullable
    BufferedInputStream nextQvd() throws IOException {
        if (!(content instanceof ZipInputStream zip)) {
            return null;
        }
        for (ZipEntry entry = nextEntry(zip); entry != null; entry = nextEntry(zip)) {
            BufferedInputStream in = new BufferedInputStream(this);
            String name = entry.getName()
                    .substring(entry.getName().lastIndexOf('/') + 1)
                    .toLowerCase(Locale.ROOT);
            boolean qvd = name.endsWith(".qvd")
                    ? !name.startsWith("._")
                    : !name.endsWith(".xml") && HeaderBytes.startsQvd(HeaderBytes.peek(in));
            if (qvd) {
                entryName = entry.getName();
                return in;
            }
            in.transferTo(OutputStream.nullOutputStream());
        }
        return null;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int start, int length) throws IOException {
        int count = content.read(bytes, start, length);
        unpackedBytes += Math.max(count, 0);
        if (unpackedBytes > Limits.mostExpanded(packedBytes)) {
            throw QvdException.of(
                    "The archive expands to more than the limit of %d times its size."
                            + " If it is genuine, unpack it first with UnpackContent or CompressContent.",
                    Limits.EXPANSION_RATIO);
        }
        return count;
    }

    private static @Nullable ZipEntry nextEntry(ZipInputStream zip) throws IOException {
        try {
            return zip.getNextEntry();
        } catch (IllegalArgumentException _) {
            throw new ZipException("an entry's name is not UTF-8");
        }
    }
}
