package io.github.nifiqvd.core.parquet;

import io.github.nifiqvd.core.storage.LittleEndian;
import java.io.IOException;
import org.apache.parquet.format.SchemaElement;

/** Steps through values in Parquet's plain encoding, except that a boolean has a byte of its own. */
final class PlainValues {
    static final int VARIABLE = -1;

    private final byte[] bytes;
    private final int end;
    private final int width;
    private int position;
    private int start;

    PlainValues(byte[] bytes, int position, int end, int width) {
        this.bytes = bytes;
        this.position = position;
        this.end = end;
        this.width = width;
    }

    static int width(SchemaElement element) {
        return switch (element.type) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Long.BYTES + Integer.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> Math.max(1, element.type_length);
            case BYTE_ARRAY -> VARIABLE;
        };
    }

    /** Of the value that comes next. */
    int position() {
        return position;
    }

    boolean hasNext() {
        return position < end;
    }

    PlainValues moveTo(int newPosition) {
        position = newPosition;
        return this;
    }

    PlainValues next() throws IOException {
        start = width == VARIABLE ? position + Integer.BYTES : position;
        int length = width == VARIABLE ? LittleEndian.getInt(bytes, position) : width;
        if (length < 0 || length > end - start) {
            throw pastEnd();
        }
        position = start + length;
        return this;
    }

    /** The next values of a column of 32 or 64 bits. */
    void readLongs(long[] into, int count) throws IOException {
        if ((long) count * width > end - position) {
            throw pastEnd();
        }
        int first = position;
        if (width == Integer.BYTES) {
            for (int i = 0; i < count; i++) {
                into[i] = LittleEndian.getInt(bytes, first + i * Integer.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[i] = LittleEndian.getLong(bytes, first + i * Long.BYTES);
            }
        }
        position += count * width;
    }

    private static IOException pastEnd() {
        return new IOException("a value runs past the end of its page");
    }

    byte[] bytes() {
        return bytes;
    }

    int start() {
        return start;
    }

    int length() {
        return position - start;
    }

    int intValue() {
        return LittleEndian.getInt(bytes, start);
    }

    long longValue() {
        return width == Integer.BYTES ? intValue() : LittleEndian.getLong(bytes, start);
    }
}
