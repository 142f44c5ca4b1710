package io.github.nifiqvd.core.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.SmallHeap;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.storage.Scratch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class LimitsTest {

    private static final String ROOT = "<QvdTableHeader>";
    private static final String END = "</QvdTableHeader>\0";
    private static final int NEARLY_A_HEADER = Limits.HEADER_BYTES - 1000;

    @Test
    void inputBeyondTheLimitsIsRefusedInASmallHeap() throws IOException {
        SmallHeap.run(128, LimitsTest.class);
    }

    public static void main(String[] none) throws IOException {
        headers();
        claims();
        archives();
    }

    private static void headers() {
        refused("header is longer than the limit", text(ROOT), repeated("a", Long.MAX_VALUE));
        refused("elements", text(ROOT), repeated("<a>b</a>", NEARLY_A_HEADER), text(END));
        refused("deep", text(ROOT), repeated("<a>", NEARLY_A_HEADER), text(END));
        refused("no Fields", text(ROOT + "<a>€"), repeated("b", NEARLY_A_HEADER), text("</a>" + END));
        refused("no Fields", text(ROOT + "<a>"), repeated("&amp;", NEARLY_A_HEADER), text("</a>" + END));
        refused("no Fields", text(ROOT + "<a><![CDATA[€"), repeated("b", NEARLY_A_HEADER), text("]]></a>" + END));
        refused("no Fields", text(ROOT + "<!--€"), repeated("b", NEARLY_A_HEADER), text("-->" + END));
        refused("no Fields", text(ROOT + "<a b='€"), repeated("b", NEARLY_A_HEADER), text("'/>" + END));
        refused("not well-formed", text(ROOT + "<"), repeated("b", NEARLY_A_HEADER), text("/>" + END));
        refused("DOCTYPE", text("<!DOCTYPE a [<!ENTITY b SYSTEM 'absent.txt'>]>" + ROOT + "&b;" + END));
        List<String> fields = IntStream.rangeClosed(0, Limits.FIELDS)
                .mapToObj(i -> Qvds.field("f" + i, "", 0, 0, 0, 0, 0, 0))
                .toList();
        refused("fields, more than the limit", new ByteArrayInputStream(Qvds.header(fields, 0, 1, 0)));
    }

    private static void claims() {
        refused("truncated", oneField("", 2_000_000_000, 1L << 40, 1));
        refused("truncated", oneField("", 0, 0, 2_000_000_000));
        refused("NoOfRecords", oneField("", 0, 0, 3_000_000_000L));
        refused("NoOfSymbols", oneField("", 2_000_000_000, 5, 1));
        long tooLong = Limits.TEXT_BYTES + 100;
        refused(
                "text that is longer than the limit",
                oneField("", 1, tooLong + 2, 1),
                text("\4"),
                repeated("a", tooLong),
                text("\0\0"));
        String pattern = "<NumberFormat><Fmt>0." + "0".repeat(Limits.PATTERN_LENGTH) + "</Fmt></NumberFormat>";
        refused("pattern is longer than the limit", oneField(pattern, 1, 5, 1), text("\1\1\0\0\0\0"));
    }

    private static void archives() throws IOException {
        long size = 4 * Limits.EXPANSION_BYTES;
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(gzip)) {
            join(oneField("", 1, size, 1), repeated("\4", size)).transferTo(out);
        }
        refused("expands", new ByteArrayInputStream(gzip.toByteArray()));

        ByteArrayOutputStream zip = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(zip)) {
            out.putNextEntry(new ZipEntry("readme.txt"));
            repeated("a", size).transferTo(out);
        }
        refused("expands", new ByteArrayInputStream(zip.toByteArray()));
    }

    private static void refused(String cause, InputStream... parts) {
        try (Scratch scratch = new Scratch(null)) {
            assertThatThrownBy(() ->
                            new QvdReader(join(parts), scratch).load().columns().forEach(Qvds::decode))
                    .isInstanceOf(QvdException.class)
                    .hasMessageContaining(cause);
        }
    }

    private static InputStream oneField(String format, long symbols, long symbolBytes, long rows) {
        return new ByteArrayInputStream(
                Qvds.header(List.of(Qvds.field("F", format, 0, 8, 0, symbols, 0, symbolBytes)), symbolBytes, 1, rows));
    }

    private static InputStream text(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    private static InputStream join(InputStream... parts) {
        return new SequenceInputStream(Collections.enumeration(List.of(parts)));
    }

    /** As many whole pieces as fit in so many bytes. */
    private static InputStream repeated(String piece, long bytes) {
        byte[] chunk = piece.repeat(8192).getBytes(UTF_8);
        return new InputStream() {
            private long position;

            @Override
            public int read() {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0];
            }

            @Override
            public int read(byte[] into, int start, int length) {
                int from = (int) (position % chunk.length);
                int count = (int)
                        Math.min(Math.min(length, chunk.length - from), bytes - bytes % piece.length() - position);
                System.arraycopy(chunk, from, into, start, count);
                position += count;
                return count == 0 ? -1 : count;
            }
        };
    }
}
