package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;

/** A column chunk's pages, one at a time, checked and expanded. */
final class Pages {
    private final Codec codec;
    private final Buffer stored = new Buffer();
    private final InputStream in;

    Pages(Bytes file, ColumnMetaData chunk, String column) throws IOException {
        codec = Codec.of(chunk.codec, column);
        long dictionary = chunk.dictionary_page_offset;
        long start = dictionary > 0 && dictionary < chunk.data_page_offset ? dictionary : chunk.data_page_offset;
        if (start < 0 || start > file.size()) {
            throw new IOException("its pages are outside the file");
        }
        in = file.slice(start, file.size() - start).open();
    }

    static int checksum(Buffer page) {
        CRC32 sum = new CRC32();
        sum.update(page.array(), 0, page.size());
        return (int) sum.getValue();
    }

    PageHeader nextHeader() throws IOException {
        return Footer.parse(new PageHeader(), in);
    }

    /** Reads the page of the header that came last. */
    Buffer read(PageHeader header, Buffer into) throws IOException {
        int length = header.compressed_page_size;
        if (Math.max(length, header.uncompressed_page_size) > Limits.PARQUET_PAGE_BYTES) {
            throw QvdException.of(
                    "The Parquet file has a page beyond the limit of %,d bytes. Write it with smaller pages.",
                    Limits.PARQUET_PAGE_BYTES);
        }
        if (length < 0 || length > in.available()) {
            throw new IOException("a page runs past the end of the file");
        }
        if (header.uncompressed_page_size > Limits.mostExpanded(length)) {
            throw QvdException.of(
                    "The Parquet file has a page of %,d bytes that claims to expand to %,d, beyond the limit. If it is not"
                            + " damaged, write it with smaller pages.",
                    length, header.uncompressed_page_size);
        }
        stored.clear().reserve(length);
        stored.skip(in.readNBytes(stored.array(), 0, length));
        if (header.isSetCrc() && header.crc != checksum(stored)) {
            throw new IOException("a page does not match its checksum");
        }
        // The second version keeps its levels out of the compression.
        DataPageHeaderV2 second = header.data_page_header_v2;
        int levels = second == null ? 0 : second.repetition_levels_byte_length + second.definition_levels_byte_length;
        int expanded = header.uncompressed_page_size - levels;
        if (levels < 0 || levels > length || expanded < 0) {
            throw new IOException("a page's sizes do not fit together");
        }
        into.clear().write(stored.array(), 0, levels);
        if (expanded > 0) {
            (second == null || second.is_compressed ? codec : Codec.UNCOMPRESSED)
                    .expand(stored.array(), levels, length - levels, expanded, into);
        }
        return into;
    }
}
