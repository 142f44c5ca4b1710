package io.github.nifiqvd.core.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;

/** Turns a page of booleans, or of a delta or byte-stream-split encoding, into plain values through parquet-java. */
final class EncodedValues {
    /** Writers use 128 to 2,048. */
    private static final int LARGEST_DELTA_BLOCK = 1 << 16;

    private final SchemaElement element;
    private final ValuesReader reader;
    private final Buffer plain = new Buffer();

    EncodedValues(SchemaElement element, Encoding encoding, Buffer page, int start, int count) throws IOException {
        this.element = element;
        String typeName = element.type == Type.BYTE_ARRAY ? "BINARY" : element.type.name();
        PrimitiveType type = new PrimitiveType(
                Repetition.REQUIRED,
                PrimitiveType.PrimitiveTypeName.valueOf(typeName),
                element.type_length,
                element.name);
        reader = org.apache.parquet.column.Encoding.valueOf(encoding.name())
                .getValuesReader(new ColumnDescriptor(new String[] {element.name}, type, 0, 0), ValuesType.VALUES);
        ByteBuffer bytes = ByteBuffer.wrap(page.array(), start, page.size() - start);
        checkClaims(encoding, ByteBufferInputStream.wrap(bytes.duplicate()), count);
        reader.initFromPage(count, ByteBufferInputStream.wrap(bytes));
    }

    PlainValues next() throws IOException {
        plain.clear();
        switch (element.type) {
            case BOOLEAN -> plain.write(reader.readBoolean() ? 1 : 0);
            case INT32 -> plain.put(reader.readInteger(), Integer.BYTES);
            case INT64 -> plain.put(reader.readLong(), Long.BYTES);
            case FLOAT -> plain.put(Float.floatToRawIntBits(reader.readFloat()), Integer.BYTES);
            case DOUBLE -> plain.put(Double.doubleToRawLongBits(reader.readDouble()), Long.BYTES);
            case INT96, FIXED_LEN_BYTE_ARRAY, BYTE_ARRAY -> reader.readBytes().writeTo(plain);
        }
        return new PlainValues(plain.array(), 0, plain.size(), plain.size()).next();
    }

    /** parquet-java allocates whatever a page claims to need. */
    private static void checkClaims(Encoding encoding, ByteBufferInputStream in, int count) throws IOException {
        int size = in.available();
        switch (encoding) {
            case RLE -> {
                int length = BytesUtils.readIntLittleEndian(in);
                checkRuns(in.sliceStream(length));
            }
            case DELTA_BINARY_PACKED, DELTA_LENGTH_BYTE_ARRAY -> checkDeltas(in, count);
            case DELTA_BYTE_ARRAY -> {
                int values = checkDeltas(in, count);
                ValuesReader prefixLengths = new DeltaBinaryPackingValuesReader();
                prefixLengths.initFromPage(count, in);
                for (int i = 0; i < values; i++) {
                    check(prefixLengths.readInteger(), size);
                }
                checkDeltas(in, count);
            }
            default -> {}
        }
    }

    /** Of booleans, so a run's value or a group of eight has one byte. */
    private static void checkRuns(ByteBufferInputStream in) throws IOException {
        while (in.available() > 0) {
            int header = BytesUtils.readUnsignedVarInt(in);
            in.skipFully(check((header & 1) == 0 ? 1 : header >>> 1, in.available()));
        }
    }

    /** Returns the number of values, and leaves the stream where it was. */
    private static int checkDeltas(ByteBufferInputStream in, int count) throws IOException {
        in.mark(in.available());
        int block = check(BytesUtils.readUnsignedVarInt(in), LARGEST_DELTA_BLOCK);
        check(BytesUtils.readUnsignedVarInt(in), block);
        int values = check(BytesUtils.readUnsignedVarInt(in), Math.min(count, 1 + (long) block * in.available()));
        in.reset();
        return values;
    }

    private static int check(int claim, long most) throws IOException {
        if (claim < 0 || claim > most) {
            throw new IOException("a page claims more values than it can hold");
        }
        return claim;
    }
}
