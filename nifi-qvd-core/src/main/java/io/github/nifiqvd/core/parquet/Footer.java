package io.github.nifiqvd.core.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.LittleEndian;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.InterningProtocol;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** The end of a Parquet file, which says what its columns are and where. */
final class Footer {
    static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

    private static final int TAIL = Integer.BYTES + 4;
    private static final int DEEPEST_STRUCT = 100;

    private final FileMetaData metadata;
    private final List<Leaf> leaves = new ArrayList<>();

    /**
     * A column, with the structs around it in its name.
     *
     * @param fullLevel the definition level of a value that is not NULL
     */
    record Leaf(String name, SchemaElement element, int fullLevel) {}

    Footer(Bytes file) throws IOException {
        int length = footerLength(file);
        metadata = parse(
                new FileMetaData(),
                file.slice(file.size() - TAIL - length, length).open());
        Iterator<SchemaElement> elements = metadata.schema.iterator();
        addLeaves(elements, elements.next(), List.of(), 0);
        if (leaves.isEmpty() || leaves.size() > Limits.FIELDS) {
            throw QvdException.of(
                    "The Parquet file has %,d columns, and a QVD may have 1 to %,d. Select others.",
                    leaves.size(), Limits.FIELDS);
        }
        if (metadata.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        if (groups().stream().anyMatch(group -> group.columns.size() != leaves.size() || group.num_rows < 0)
                || groups().stream().mapToLong(group -> group.num_rows).sum() != metadata.num_rows) {
            throw new IOException("its row groups do not fit its schema and its number of rows");
        }
        if (metadata.num_rows > Limits.ROWS) {
            throw QvdException.of(
                    "The Parquet file has %,d rows, more than the limit of %,d. Split it.",
                    metadata.num_rows, Limits.ROWS);
        }
    }

    static void write(List<SchemaElement> columns, List<RowGroup> groups, OutputStream out) throws IOException {
        List<SchemaElement> schema = Stream.concat(
                        Stream.of(new SchemaElement("schema").setNum_children(columns.size())), columns.stream())
                .toList();
        FileMetaData metadata = new FileMetaData(
                        1,
                        schema,
                        groups.stream().mapToLong(group -> group.num_rows).sum(),
                        groups)
                // Readers distrust the statistics of a writer whose name is not in this form.
                .setCreated_by("nifi-qvd version 1.0.0 (build 0)")
                .setColumn_orders(Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        Buffer footer = new Buffer();
        Util.writeFileMetaData(metadata, footer);
        footer.put(footer.size(), Integer.BYTES);
        footer.write(MAGIC);
        out.write(footer.array(), 0, footer.size());
    }

    /** Thrift allocates whatever a text or a list claims to need, so it is told how many bytes there are. */
    static <T extends TBase<?, ?>> T parse(T structure, InputStream in) throws IOException {
        int limit = Math.min(in.available(), Limits.PARQUET_FOOTER_BYTES);
        try {
            structure.read(new InterningProtocol(new TCompactProtocol(new TIOStreamTransport(in), limit, limit)));
            return structure;
        } catch (TException e) {
            throw new IOException("its footer or a page's header makes no sense", e);
        }
    }

    List<Leaf> leaves() {
        return leaves;
    }

    List<RowGroup> groups() {
        return metadata.row_groups;
    }

    long rowCount() {
        return metadata.num_rows;
    }

    private static int footerLength(Bytes file) throws IOException {
        String start = new String(file.open().readNBytes(MAGIC.length), UTF_8);
        if (start.equals("PARE")) {
            throw encrypted();
        }
        if (!start.equals("PAR1")) {
            throw QvdException.of(
                    "The content is not a Parquet file: %s. Check which file was fetched.",
                    start.isEmpty()
                            ? "it is empty"
                            : start.equals("<?xm") ? "it is XML, or already a QVD" : "it does not start with PAR1");
        }
        byte[] tail = file.size() < TAIL + MAGIC.length
                ? new byte[TAIL]
                : file.slice(file.size() - TAIL, TAIL).open().readAllBytes();
        int length = LittleEndian.getInt(tail, 0);
        if (!Arrays.equals(tail, Integer.BYTES, TAIL, MAGIC, 0, MAGIC.length)
                || length <= 0
                || length > file.size() - TAIL) {
            throw new IOException("it is truncated, or was still being written: its footer is missing");
        }
        if (length > Limits.PARQUET_FOOTER_BYTES) {
            throw QvdException.of(
                    "The Parquet file's footer is longer than the limit of %,d bytes. Write it with fewer row groups.",
                    Limits.PARQUET_FOOTER_BYTES);
        }
        return length;
    }

    private void addLeaves(Iterator<SchemaElement> elements, SchemaElement struct, List<String> path, int level)
            throws IOException {
        for (int child = 0; child < struct.num_children; child++) {
            SchemaElement element = elements.next();
            List<String> childPath =
                    Stream.concat(path.stream(), Stream.of(element.name)).toList();
            int childLevel = level + (element.repetition_type == FieldRepetitionType.OPTIONAL ? 1 : 0);
            LogicalType logical = element.logicalType;
            boolean collection = element.repetition_type == FieldRepetitionType.REPEATED
                    || element.converted_type == ConvertedType.LIST
                    || element.converted_type == ConvertedType.MAP
                    || (logical != null && (logical.isSetLIST() || logical.isSetMAP() || logical.isSetVARIANT()));
            if (collection) {
                throw QvdException.of(
                        "Column '%s' is a list, a map or a variant, which a QVD cannot hold. Unnest it, turn it into text or"
                                + " leave it out where the file is written.",
                        String.join(".", childPath));
            }
            if (childPath.size() > DEEPEST_STRUCT) {
                throw new IOException("its structs are nested without end");
            }
            if (element.isSetType() && element.num_children == 0) {
                leaves.add(new Leaf(String.join(".", childPath), element, childLevel));
            } else {
                addLeaves(elements, element, childPath, childLevel);
            }
        }
    }

    private static QvdException encrypted() {
        return new QvdException("The Parquet file is encrypted. Write it again without encryption.");
    }
}
