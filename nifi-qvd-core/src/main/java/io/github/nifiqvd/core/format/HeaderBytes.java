package io.github.nifiqvd.core.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Takes the header off the front of a stream, or says what the content is if it is no QVD. */
final class HeaderBytes {
    /** Enough to hold the XML declaration and the root element. */
    static final int SIGNATURE_LENGTH = 512;

    private static final String ROOT = "<QvdTableHeader";
    private static final String END = "</QvdTableHeader>";
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final int CHUNK = 8 << 10;

    private HeaderBytes() {}

    /** The next bytes, one character each, left in the stream. */
    static String peek(BufferedInputStream in) throws IOException {
        in.mark(SIGNATURE_LENGTH);
        byte[] start = in.readNBytes(SIGNATURE_LENGTH);
        in.reset();
        return new String(start, ISO_8859_1);
    }

    static boolean startsQvd(String signature) {
        return signature.contains(ROOT)
                && (signature.stripLeading().startsWith("<") || signature.startsWith(BYTE_ORDER_MARK));
    }

    /** Reads up to and including the NUL, and returns the bytes before it. */
    static byte[] read(BufferedInputStream in) throws IOException {
        String signature = peek(in);
        if (!startsQvd(signature) || signature.contains("<!DOCTYPE")) {
            throw new QvdException(describeForeign(signature));
        }
        ByteArrayOutputStream header = new ByteArrayOutputStream(CHUNK);
        byte[] chunk = new byte[CHUNK];
        while (true) {
            in.mark(CHUNK);
            int count = in.read(chunk);
            int length = 0;
            while (length < count && chunk[length] != 0) {
                length++;
            }
            if (header.size() + length > Limits.HEADER_BYTES || count < 0) {
                throw unended(header.toString(ISO_8859_1), count < 0);
            }
            header.write(chunk, 0, length);
            if (length < count) {
                in.reset();
                in.skipNBytes(length + 1L);
                return checked(header);
            }
        }
    }

    static InputStream xml(byte[] header) {
        int start = header[0] == (byte) BYTE_ORDER_MARK.charAt(0) ? BYTE_ORDER_MARK.length() : 0;
        return new ByteArrayInputStream(header, start, header.length - start);
    }

    private static byte[] checked(ByteArrayOutputStream header) {
        String text = header.toString(ISO_8859_1);
        if (text.contains("<!DOCTYPE") && text.indexOf("<!DOCTYPE") < text.lastIndexOf(ROOT)) {
            throw new QvdException(describeForeign("<!DOCTYPE" + ROOT));
        }
        if (!text.stripTrailing().endsWith(END)) {
            throw unended(text, true);
        }
        return header.toByteArray();
    }

    private static QvdException unended(String text, boolean complete) {
        int end = text.indexOf(END);
        if (end < 0) {
            return complete
                    ? QvdException.damaged("it is truncated, and its header breaks off after %,d bytes", text.length())
                    : QvdException.of(
                            "The QVD's header is longer than the limit of %,d bytes. Store it with fewer fields or less lineage.",
                            Limits.HEADER_BYTES);
        }
        String rest = text.substring(end + END.length());
        if (rest.isBlank()) {
            return new QvdException("The content is only a QVD's XML header: the NUL byte and the data that should"
                    + " follow it are missing. Get the whole file again.");
        }
        return QvdException.of(
                "The QVD is damaged: no NUL byte follows its header, and %s. It was saved or sent as text."
                        + " Copy the original again, in binary mode.",
                rest.contains("\u00ef\u00bf\u00bd")
                        ? "its data holds Unicode replacement characters"
                        : "the NUL bytes of its data were replaced or removed");
    }

    private static String describeForeign(String signature) {
        if (signature.isEmpty()) {
            return "The content is empty, so it is not a QVD. Check that the file was fetched, and completely written.";
        }
        if (signature.contains("<!DOCTYPE") && signature.contains("QvdTableHeader")) {
            return "The QVD's header has a DOCTYPE, which Qlik never writes and which is unsafe to read. Store the QVD again.";
        }
        if (signature.contains("<QvxTableHeader")) {
            return "The content is a QVX file, not a QVD. Load it in Qlik and STORE it as a QVD.";
        }
        if (signature.startsWith("\u00ff\u00ff\u0001\u0000")) {
            return "The content is a Qlik binary container (it starts FF FF 01 00), not a QVD."
                    + " Open it in Qlik and STORE the table as a QVD.";
        }
        if (signature.startsWith("version https://git-lfs")) {
            return "The content is a Git LFS pointer, not the QVD that it stands for. Run 'git lfs pull' to get the file.";
        }
        if (signature.contains("QvdFieldHeader>")) {
            return "The QVD is damaged: the first part of its header is missing. Restore it from a backup, or store it again.";
        }
        if (signature.startsWith("PAR1")) {
            return "The content is a Parquet file, not a QVD. Convert it with ConvertParquetToQvd.";
        }
        return "The content is not a QVD: it does not start with a QvdTableHeader."
                + " Check which file was fetched, or use a Record Reader for its format.";
    }
}
