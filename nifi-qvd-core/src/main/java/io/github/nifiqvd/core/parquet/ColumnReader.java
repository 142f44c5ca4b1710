package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.LittleEndian;
import io.github.nifiqvd.core.value.FieldWriter;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;

/** Reads one Parquet column into a field. A dictionary entry is converted when a row first uses it, and only then. */
final class ColumnReader {
    private static final int BATCH = 1024;
    private static final long UNCONVERTED = Long.MIN_VALUE;

    private final Footer.Leaf leaf;
    private final ColumnDecoder.Conversion conversion;
    private final FieldWriter field;
    private final int width;
    private final Buffer page = new Buffer();
    private final Buffer dictionaryPage = new Buffer();
    private final int[] levels = new int[BATCH];
    private final int[] ids = new int[BATCH];
    private PlainValues dictionary;
    private int[] entryPositions = new int[0];
    private long[] entryIds = new long[0];

    /** The values of one page that are not NULL. */
    @FunctionalInterface
    private interface Values {
        PlainValues next() throws IOException;
    }

    ColumnReader(Footer.Leaf leaf, ColumnDecoder decoder, FieldWriter field) {
        this.leaf = leaf;
        this.conversion = decoder.conversion();
        this.field = field;
        width = PlainValues.width(leaf.element());
        dictionary = new PlainValues(dictionaryPage.array(), 0, 0, width);
    }

    void read(Pages pages, long rows) throws IOException {
        entryIds = new long[0];
        for (long left = rows; left > 0; ) {
            PageHeader header = pages.nextHeader();
            pages.read(header, header.type == PageType.DICTIONARY_PAGE ? dictionaryPage : page);
            switch (header.type) {
                case DICTIONARY_PAGE -> readDictionary(header.dictionary_page_header.num_values);
                case DATA_PAGE -> left -= readFirstVersion(header.data_page_header, left);
                case DATA_PAGE_V2 -> {
                    DataPageHeaderV2 data = header.data_page_header_v2;
                    int start = data.repetition_levels_byte_length;
                    left -= readRows(
                            data.num_values, left, start, start + data.definition_levels_byte_length, data.encoding);
                }
                case INDEX_PAGE -> page.clear();
            }
        }
    }

    private void readDictionary(int entries) throws IOException {
        if (entries < 0 || entries > dictionaryPage.size()) {
            throw new IOException("a dictionary has fewer values than its header gives");
        }
        dictionary = new PlainValues(dictionaryPage.array(), 0, dictionaryPage.size(), width);
        entryPositions = new int[entries];
        entryIds = new long[entries];
        Arrays.fill(entryIds, UNCONVERTED);
        for (int entry = 0; entry < entries; entry++) {
            entryPositions[entry] = dictionary.position();
            dictionary.next();
        }
    }

    private int readFirstVersion(DataPageHeader data, long left) throws IOException {
        if (leaf.fullLevel() == 0) {
            return readRows(data.num_values, left, 0, 0, data.encoding);
        }
        if (data.definition_level_encoding != Encoding.RLE) {
            throw QvdException.of(
                    "Column '%s' has levels in an encoding that was given up in 2013. Write the file again.",
                    leaf.name());
        }
        return readRows(
                data.num_values,
                left,
                Integer.BYTES,
                Integer.BYTES + LittleEndian.getInt(page.array(), 0),
                data.encoding);
    }

    private int readRows(int rows, long left, int levelsStart, int valuesStart, Encoding encoding) throws IOException {
        if (rows < 0 || rows > left || valuesStart < levelsStart || valuesStart > page.size()) {
            throw new IOException("a page's sizes do not fit together");
        }
        int full = leaf.fullLevel();
        Hybrid storedLevels = new Hybrid(page.array(), levelsStart, valuesStart, Hybrid.widthFor(full));
        boolean hasIds = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
        Hybrid storedIds = hasIds && valuesStart < page.size()
                ? new Hybrid(page.array(), valuesStart + 1, page.size(), page.array()[valuesStart])
                : null;
        Values values = storedIds == null ? values(encoding, valuesStart, rows) : null;
        for (int done = 0; done < rows; done += BATCH) {
            int count = Math.min(BATCH, rows - done);
            if (full > 0) {
                storedLevels.read(levels, count);
            }
            if (storedIds != null) {
                appendEntries(storedIds, count);
            }
            for (int i = 0; values != null && i < count; i++) {
                field.append(levels[i] == full ? conversion.intern(values.next(), field) : FieldWriter.NULL);
            }
        }
        return rows;
    }

    private void appendEntries(Hybrid storedIds, int count) throws IOException {
        int full = leaf.fullLevel();
        int present = 0;
        for (int i = 0; i < count; i++) {
            present += levels[i] == full ? 1 : 0;
        }
        storedIds.read(ids, present);
        for (int i = 0, index = 0; i < count; i++) {
            field.append(levels[i] == full ? entryId(ids[index++]) : FieldWriter.NULL);
        }
    }

    /** A page of only NULLs may have no bytes of values, whatever its encoding. */
    private Values values(Encoding encoding, int start, int rows) throws IOException {
        if (start == page.size() || (encoding == Encoding.PLAIN && leaf.element().type != Type.BOOLEAN)) {
            return new PlainValues(page.array(), start, page.size(), width)::next;
        }
        return new EncodedValues(leaf.element(), encoding, page, start, rows)::next;
    }

    private long entryId(int entry) throws IOException {
        if (entry < 0 || entry >= entryIds.length) {
            throw new IOException("a row refers to a value that its dictionary lacks");
        }
        if (entryIds[entry] == UNCONVERTED) {
            entryIds[entry] =
                    conversion.intern(dictionary.moveTo(entryPositions[entry]).next(), field);
        }
        return entryIds[entry];
    }
}
