package io.github.nifiqvd.core.format;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** What is wrapped around a QVD. This is not Qlik's internal compression. */
public enum Archive {
    NONE,
    ZIP,
    GZIP;

    private static final int BUFFER = 64 << 10;

    /** What a new file of this name should be wrapped in. */
    public static Archive ofFileName(String name) {
        return name.matches("(?is).*\\.zip") ? ZIP : name.matches("(?is).*\\.gz(ip)?") ? GZIP : NONE;
    }

    /** Closing the result completes the archive and leaves {@code out} open. */
    OutputStream wrap(OutputStream out, String entryName) throws IOException {
        OutputStream kept = new FilterOutputStream(out) {
            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                out.write(bytes, start, length);
            }

            @Override
            public void close() throws IOException {
                flush();
            }
        };
        // The fastest level also stays within the expansion ratio that the reader allows.
        return switch (this) {
            case NONE -> kept;
            case GZIP ->
                new GZIPOutputStream(kept, BUFFER) {
                    {
                        def.setLevel(Deflater.BEST_SPEED);
                    }
                };
            case ZIP -> {
                ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(kept, BUFFER));
                zip.setLevel(Deflater.BEST_SPEED);
                zip.putNextEntry(new ZipEntry(withoutFolders(entryName)));
                yield zip;
            }
        };
    }

    /** An entry's name must not lead out of the folder that it is unpacked in. */
    private static String withoutFolders(String name) {
        String last = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1)
                .replaceAll("[\\p{Cntrl}:]", "_");
        return last.matches("[. ]*") ? "table.qvd" : last;
    }
}
