package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.value.FieldWriter;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.PageHeader;

/** A column chunk's dictionary. Unless its entries are counts, each is converted when a row first uses it, and only then. */
final class ChunkDictionary {
    private static final long UNCONVERTED = Long.MIN_VALUE;

    private final ColumnDecoder decoder;
    private final FieldWriter field;
    private final int width;
    private final Buffer page = new Buffer();

    private PlainValues values;
    private int[] positions = {};
    private long[] ids = {};
    private int size;

    ChunkDictionary(ColumnDecoder decoder, FieldWriter field, int width) {
        this.decoder = decoder;
        this.field = field;
        this.width = width;
        values = new PlainValues(page.array(), 0, 0, width);
    }

    void clear() {
        size = 0;
    }

    void read(Pages pages, PageHeader header) throws IOException {
        pages.read(header, page);
        size = header.dictionary_page_header.num_values;
        if (size < 0 || size > page.size()) {
            throw new IOException("a dictionary has fewer values than its header gives");
        }
        if (size > ids.length) {
            ids = new long[size];
            positions = new int[size];
        }
        values = new PlainValues(page.array(), 0, page.size(), width);
        if (!decoder.internAll(values, ids, size, field)) {
            Arrays.fill(ids, 0, size, UNCONVERTED);
            for (int entry = 0; entry < size; entry++) {
                positions[entry] = values.position();
                values.next();
            }
        }
    }

    /** Gives the entries' ids, and returns whether all were converted already. */
    boolean lookUp(int[] entries, long[] into, int count) throws IOException {
        long signs = 0;
        for (int i = 0; i < count; i++) {
            if (entries[i] < 0 || entries[i] >= size) {
                throw new IOException("a row refers to a value that its dictionary lacks");
            }
            into[i] = ids[entries[i]];
            signs |= into[i];
        }
        return signs >= 0;
    }

    /** For an entry that was looked up. */
    long intern(int entry) throws IOException {
        if (ids[entry] == UNCONVERTED) {
            ids[entry] = field.keep(
                    decoder.conversion().intern(values.moveTo(positions[entry]).next(), field));
        }
        return ids[entry];
    }
}
