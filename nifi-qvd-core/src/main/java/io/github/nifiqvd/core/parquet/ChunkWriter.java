package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.storage.LittleEndian;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Spool;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Encodes one column of one row group, with a dictionary unless its values are nearly all different. */
final class ChunkWriter {
    private static final int PAGE_ROWS = 1 << 15;
    private static final int PAGE_BYTES = 1 << 20;
    private static final int EXPECTED_ROWS = 128;

    private final ColumnEncoder encoder;
    private final Symbols symbols;
    private final Codec codec;
    private final Scratch scratch;
    private final Spool pages;
    private final Bounds bounds;
    private final Buffer values = new Buffer();
    private final Buffer page = new Buffer();
    private final Buffer compressed = new Buffer();
    private long uncompressedSize;
    private long dictionarySize;
    private int nulls;

    /** The pages, and what the footer says of them once it is known where they start. */
    record Chunk(Spool pages, ColumnMetaData metadata, long dictionarySize) {
        ColumnChunk placedAt(long offset) {
            if (dictionarySize > 0) {
                metadata.setDictionary_page_offset(offset);
            }
            return new ColumnChunk(0).setMeta_data(metadata.setData_page_offset(offset + dictionarySize));
        }
    }

    ChunkWriter(ColumnEncoder encoder, Symbols symbols, Codec codec, Scratch scratch) {
        this.encoder = encoder;
        this.symbols = symbols;
        this.codec = codec;
        this.scratch = scratch;
        pages = new Spool(scratch);
        bounds = new Bounds(encoder.element());
    }

    Chunk write(int[] numbers, int rows) throws IOException {
        DictionaryIds ids = writeDictionary(numbers, rows);
        Symbols.Reader reader = symbols.reader();
        int[] levels = new int[Math.min(rows, PAGE_ROWS)];
        int[] pageIds = new int[levels.length];
        for (int first = 0; first < rows; ) {
            int limit = Math.min(levels.length, rows - first);
            values.clear();
            int count = ids == null
                    ? encodePlain(numbers, first, limit, reader, levels)
                    : encodeIds(numbers, first, limit, ids, levels, pageIds);
            writeDataPage(levels, count, ids == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY);
            first += count;
        }
        List<Encoding> encodings = ids == null
                ? List.of(Encoding.RLE, Encoding.PLAIN)
                : List.of(Encoding.RLE, Encoding.PLAIN, Encoding.RLE_DICTIONARY);
        if (ids != null) {
            ids.discard();
        }
        SchemaElement element = encoder.element();
        ColumnMetaData metadata = new ColumnMetaData(
                element.type,
                encodings,
                List.of(element.name),
                codec.stored(),
                rows,
                uncompressedSize,
                pages.size(),
                0);
        return new Chunk(pages, metadata.setStatistics(bounds.statistics(nulls)), dictionarySize);
    }

    /** Null if plain pages are better. */
    private @Nullable DictionaryIds writeDictionary(int[] numbers, int rows) throws IOException {
        DictionaryIds ids = DictionaryIds.of(numbers, rows, scratch);
        if (ids == null) {
            return null;
        }
        if (!ids.write(symbols.reader(), encoder, values)) {
            ids.discard();
            return null;
        }
        bounds.see(values);
        writePage(
                new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                        .setDictionary_page_header(new DictionaryPageHeader(ids.size(), Encoding.PLAIN)),
                values);
        dictionarySize = pages.size();
        return ids;
    }

    private int encodePlain(int[] numbers, int first, int limit, Symbols.Reader reader, int[] levels)
            throws IOException {
        int count = 0;
        for (; count < limit && values.size() < PAGE_BYTES; count++) {
            if (count % EXPECTED_ROWS == 0) {
                reader.expect(numbers, first + count, first + Math.min(limit, count + EXPECTED_ROWS));
            }
            int number = numbers[first + count];
            Symbol symbol = number == RowCursor.NULL ? null : reader.get(number);
            if (symbol == null || encoder.isNull(symbol)) {
                levels[count] = 0;
                nulls++;
            } else {
                levels[count] = 1;
                encoder.write(symbol, values);
            }
        }
        bounds.see(values);
        return count;
    }

    private int encodeIds(int[] numbers, int first, int count, DictionaryIds ids, int[] levels, int[] pageIds) {
        ids.lookUp(numbers, first, pageIds, count);
        int present = 0;
        int bits = 1;
        for (int i = 0; i < count; i++) {
            levels[i] = Math.min(pageIds[i], 1);
            pageIds[i] -= levels[i];
            bits |= pageIds[i];
            present += levels[i];
        }
        if (present < count) {
            for (int i = 0, kept = 0; i < count; i++) {
                pageIds[kept] = pageIds[i];
                kept += levels[i];
            }
        }
        nulls += count - present;
        values.write(Hybrid.widthFor(bits));
        if (present > 0) {
            Hybrid.write(pageIds, present, Hybrid.widthFor(bits), values);
        }
        return count;
    }

    private void writeDataPage(int[] levels, int count, Encoding encoding) throws IOException {
        page.clear().put(0, Integer.BYTES);
        Hybrid.write(levels, count, 1, page);
        LittleEndian.putInt(page.array(), 0, page.size() - Integer.BYTES);
        page.write(values.array(), 0, values.size());
        writePage(
                new PageHeader(PageType.DATA_PAGE, 0, 0)
                        .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE)),
                page);
    }

    private void writePage(PageHeader header, Buffer content) throws IOException {
        codec.compress(content, compressed);
        header.setUncompressed_page_size(content.size()).setCompressed_page_size(compressed.size());
        Util.writePageHeader(header.setCrc(Pages.checksum(compressed)), content.clear());
        uncompressedSize += content.size() + header.uncompressed_page_size;
        pages.append(content.array(), 0, content.size());
        pages.append(compressed.array(), 0, compressed.size());
    }
}
