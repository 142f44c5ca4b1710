package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.LittleEndian;
import io.github.nifiqvd.core.value.FieldWriter;
import java.io.IOException;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;

/** Reads one Parquet column into a field, a batch of rows at a time where their values allow it. */
final class ColumnReader {
    private static final int BATCH = 1024;

    private final Footer.Leaf leaf;
    private final ColumnDecoder decoder;
    private final FieldWriter field;
    private final int width;
    private final ChunkDictionary dictionary;
    private final Buffer page = new Buffer();
    private final int[] levels = new int[BATCH];
    private final int[] entries = new int[BATCH];
    private final long[] ids = new long[BATCH];

    /** Appends a page's next rows, of which so many have a value. */
    @FunctionalInterface
    private interface Batches {
        void append(int count, int present) throws IOException;
    }

    /** Gives the ids of a batch's values, in order. */
    @FunctionalInterface
    private interface Interner {
        long intern(int index) throws IOException;
    }

    ColumnReader(Footer.Leaf leaf, ColumnDecoder decoder, FieldWriter field) {
        this.leaf = leaf;
        this.decoder = decoder;
        this.field = field;
        width = PlainValues.width(leaf.element());
        dictionary = new ChunkDictionary(decoder, field, width);
    }

    void read(Pages pages, long rows) throws IOException {
        dictionary.clear();
        for (long left = rows; left > 0; ) {
            PageHeader header = pages.nextHeader();
            if (header.type != PageType.DICTIONARY_PAGE) {
                pages.read(header, page);
            }
            switch (header.type) {
                case DICTIONARY_PAGE -> dictionary.read(pages, header);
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
        Hybrid storedLevels = new Hybrid(page.array(), levelsStart, valuesStart, Hybrid.widthFor(leaf.fullLevel()));
        Batches batches = batches(encoding, valuesStart, rows);
        for (int done = 0; done < rows; done += BATCH) {
            int count = Math.min(BATCH, rows - done);
            batches.append(count, leaf.fullLevel() == 0 ? count : readLevels(storedLevels, count));
        }
        return rows;
    }

    /** Returns how many of the rows have a value. */
    private int readLevels(Hybrid stored, int count) throws IOException {
        stored.read(levels, count);
        int full = leaf.fullLevel();
        int absent = 0;
        for (int i = 0; i < count; i++) {
            absent += Math.min(levels[i] ^ full, 1);
        }
        return count - absent;
    }

    /** A page of only NULLs may have no bytes of values, whatever its encoding. */
    private Batches batches(Encoding encoding, int start, int rows) throws IOException {
        if (start == page.size() || (encoding == Encoding.PLAIN && leaf.element().type != Type.BOOLEAN)) {
            PlainValues values = new PlainValues(page.array(), start, page.size(), width);
            return (count, present) -> appendPlain(values, count, present);
        }
        if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
            Hybrid stored = new Hybrid(page.array(), start + 1, page.size(), page.array()[start]);
            return (count, present) -> appendEntries(stored, count, present);
        }
        EncodedValues values = new EncodedValues(leaf.element(), encoding, page, start, rows);
        return (count, _) -> appendEach(count, _ -> decoder.conversion().intern(values.next(), field));
    }

    private void appendPlain(PlainValues values, int count, int present) throws IOException {
        if (decoder.internAll(values, ids, present, field)) {
            appendIds(count, present);
        } else {
            appendEach(count, _ -> decoder.conversion().intern(values.next(), field));
        }
    }

    private void appendEntries(Hybrid stored, int count, int present) throws IOException {
        stored.read(entries, present);
        if (dictionary.lookUp(entries, ids, present)) {
            appendIds(count, present);
        } else {
            appendEach(count, index -> dictionary.intern(entries[index]));
        }
    }

    /** Row by row, so that a refusal names the right one. */
    private void appendEach(int count, Interner values) throws IOException {
        int full = leaf.fullLevel();
        for (int row = 0, index = 0; row < count; row++) {
            field.append(levels[row] == full ? values.intern(index++) : FieldWriter.NULL);
        }
    }

    /** Spreads the ids over the rows that have values, from the back and with no branch to guess. */
    private void appendIds(int count, int present) {
        int full = leaf.fullLevel();
        for (int row = count - 1, left = present; left <= row; row--) {
            int absent = Math.min(levels[row] ^ full, 1);
            left -= 1 - absent;
            ids[row] = ids[left] | -absent;
        }
        field.append(ids, count);
    }
}
