package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Bytes;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.ZipException;

/** The bytes of the one QVD in a forward-only stream, out of any archive. Positions must not go back. */
final class QvdInput implements Bytes {
    private static final int BUFFER = 8 << 10;
    private static final int INFLATER_BUFFER = 64 << 10;

    private final Archive archive;
    private final InputStream unpacked;
    private final QvdHeader header;
    private final int headerLength;
    private BufferedInputStream in;
    private String entryName = "";
    private long position;

    QvdInput(InputStream stream) {
        try {
            in = new BufferedInputStream(stream, BUFFER);
            String signature = HeaderBytes.peek(in);
            archive = signature.startsWith("PK\3\4") || signature.startsWith("PK\5\6")
                    ? Archive.ZIP
                    : signature.startsWith("\u001f\u008b") ? Archive.GZIP : Archive.NONE;
            unpacked = archive == Archive.NONE ? in : unpack();
            byte[] xml = HeaderBytes.read(in);
            headerLength = xml.length + 1;
            header = HeaderParser.parse(xml);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    QvdHeader header() {
        return header;
    }

    int headerLength() {
        return headerLength;
    }

    Archive archive() {
        return archive;
    }

    String entryName() {
        return entryName;
    }

    @Override
    public long size() {
        return header.bodyLength();
    }

    @Override
    public void read(long from, ByteBuffer into) {
        try {
            skipTo(from);
            int count = in.readNBytes(into.array(), into.arrayOffset() + into.position(), into.remaining());
            position += count;
            if (into.position(into.position() + count).hasRemaining()) {
                throw truncated(position);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Reads to the end, where an archive has its checksum and a second table would otherwise go unnoticed. */
    void finish() {
        try {
            skipTo(size());
            refuseSecondTable(HeaderBytes.peek(in));
            if (archive != Archive.NONE) {
                in.transferTo(OutputStream.nullOutputStream());
            }
            if (unpacked instanceof Unpacked entries && entries.nextQvd() != null) {
                throw new QvdException("The zip file holds more than one QVD. Split it with UnpackContent first.");
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    static void refuseSecondTable(String trailing) {
        if (HeaderBytes.startsQvd(trailing)) {
            throw new QvdException("The content is several QVDs joined end to end."
                    + " Combine QVDs with MergeRecord or MergeQvdIncremental, not with MergeContent.");
        }
    }

    QvdException truncated(long bodyBytes) {
        return QvdException.of(
                "The QVD is truncated: %,d bytes were expected and %,d found."
                        + " Check that it was completely written and copied.",
                headerLength + size(), headerLength + bodyBytes);
    }

    private InputStream unpack() throws IOException {
        Unpacked content = new Unpacked(archive, in, INFLATER_BUFFER);
        BufferedInputStream qvd =
                archive == Archive.GZIP ? new BufferedInputStream(content, BUFFER) : content.nextQvd();
        if (qvd == null) {
            throw new QvdException("The zip file holds no QVD. Check which file was fetched.");
        }
        in = qvd;
        entryName = content.entryName();
        return content;
    }

    /** Reads rather than skips, because a file stream skips past its end without saying so. */
    private void skipTo(long target) throws IOException {
        if (target < position) {
            throw new IllegalStateException("A stream can be read only once");
        }
        byte[] ignored = new byte[(int) Math.min(target - position, INFLATER_BUFFER)];
        while (position < target) {
            int count = in.read(ignored, 0, (int) Math.min(ignored.length, target - position));
            if (count < 0) {
                throw truncated(position);
            }
            position += count;
        }
    }

    private static RuntimeException failure(IOException e) {
        if (e instanceof ZipException || e instanceof EOFException) {
            return new QvdException(
                    "The archive around the QVD is damaged, truncated or of an unsupported kind (" + e.getMessage()
                            + "). Copy it again, or pack it again without a password.",
                    e);
        }
        return new UncheckedIOException(e);
    }
}
