package io.github.nifiqvd.core.fuzz;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.SmallHeap;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.parquet.Conversions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Parquet files of a few bytes that claim to need more memory than there is. Their bytes are given in hex. */
class ParquetLimitsTest {

    private static final String ONE = "01000000";
    /** As a varint: within Thrift's own limit of 100 MB, and beyond the heap. */
    private static final String NINETY_MILLION = "8095f52a";

    private final SoftAssertions softly = new SoftAssertions();

    @Test
    void claimsAreRefusedInASmallHeap() throws IOException {
        SmallHeap.run(80, ParquetLimitsTest.class);
    }

    public static void main(String[] none) throws IOException {
        assertThat(Tables.rows(Conversions.toQvd(file(column(Type.INT32), Encoding.PLAIN, ONE))))
                .containsExactly(List.of(1));
        ParquetLimitsTest test = new ParquetLimitsTest();
        test.structures();
        test.values();
        test.softly.assertAll();
    }

    private void structures() throws IOException {
        refused("a long list", file(new byte[0], hex("29fc" + NINETY_MILLION)));
        refused("a long text", file(new byte[0], hex("68" + NINETY_MILLION)));
        refused("deep structs", file(new byte[0], hex("fc".repeat(100_000))));
        refused(
                "long statistics",
                file(column(Type.INT32), CompressionCodec.UNCOMPRESSED, hex("5c5c18" + NINETY_MILLION)));
        refused(
                "a deep page header",
                file(column(Type.INT32), CompressionCodec.UNCOMPRESSED, hex("fc".repeat(100_000))));
        for (CompressionCodec codec : List.of(
                CompressionCodec.UNCOMPRESSED, CompressionCodec.SNAPPY, CompressionCodec.ZSTD, CompressionCodec.GZIP)) {
            refused("a long page of " + codec, file(column(Type.INT32), codec, page(Encoding.PLAIN, ONE, 200 << 20)));
        }
    }

    private void values() throws IOException {
        refused("many booleans", file(column(Type.BOOLEAN), Encoding.RLE, "04000000" + "8195f52a"));
        refused(
                "many deltas",
                file(column(Type.INT32), Encoding.DELTA_BINARY_PACKED, "800104" + NINETY_MILLION + "00"));
        refused("large blocks", file(column(Type.INT32), Encoding.DELTA_BINARY_PACKED, "80808040" + "010200"));
        refused(
                "a long prefix",
                file(column(Type.BYTE_ARRAY), Encoding.DELTA_BYTE_ARRAY, "80010401" + "8080808001" + "8001040100"));
    }

    private void refused(String claim, byte[] parquet) {
        softly.assertThatThrownBy(() -> Conversions.toQvd(parquet)).as(claim).isInstanceOf(QvdException.class);
    }

    private static SchemaElement column(Type type) {
        return new SchemaElement("c").setType(type).setRepetition_type(FieldRepetitionType.REQUIRED);
    }

    private static byte[] page(Encoding encoding, String values, int claimedSize) throws IOException {
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, claimedSize, hex(values).length)
                        .setData_page_header(new DataPageHeader(1, encoding, Encoding.RLE, Encoding.RLE)),
                page);
        page.write(hex(values));
        return page.toByteArray();
    }

    private static byte[] file(SchemaElement column, Encoding encoding, String values) throws IOException {
        return file(column, CompressionCodec.UNCOMPRESSED, page(encoding, values, hex(values).length));
    }

    /** Of one row. */
    private static byte[] file(SchemaElement column, CompressionCodec codec, byte[] page) throws IOException {
        ColumnChunk chunk = new ColumnChunk(4)
                .setMeta_data(new ColumnMetaData(
                        column.type, List.of(), List.of("c"), codec, 1, page.length, page.length, 4));
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(
                new FileMetaData(
                        1,
                        List.of(new SchemaElement("schema").setNum_children(1), column),
                        1,
                        List.of(new RowGroup(List.of(chunk), page.length, 1))),
                footer);
        return file(page, footer.toByteArray());
    }

    private static byte[] file(byte[] page, byte[] footer) {
        byte[] magic = "PAR1".getBytes(UTF_8);
        return ByteBuffer.allocate(page.length + footer.length + 12)
                .order(LITTLE_ENDIAN)
                .put(magic)
                .put(page)
                .put(footer)
                .putInt(footer.length)
                .put(magic)
                .array();
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
