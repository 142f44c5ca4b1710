package io.github.nifiqvd.core.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;

/** Turns a page of booleans, or of a delta or byte-stream-split encoding, into plain values through parquet-java. */
final class EncodedValues {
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
        reader.initFromPage(
                count, ByteBufferInputStream.wrap(ByteBuffer.wrap(page.array(), start, page.size() - start)));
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
}
