package io.github.nifiqvd.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.table.TableInfo;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Writes a header with the elements, order, indentation and line ends of a current Qlik engine. */
final class HeaderWriter {
    /** Qlik has been reported to load no rows from a file without a build number. */
    private static final int BUILD = 50689;

    private static final DateTimeFormatter UTC_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final StringBuilder xml =
            new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n");
    private int indent = 1;
    private int elements;

    private HeaderWriter() {}

    /** With the closing NUL. */
    static byte[] write(QvdHeader header, Instant now) {
        HeaderWriter writer = new HeaderWriter();
        writer.group("QvdTableHeader", () -> writer.table(header, now));
        byte[] bytes = writer.xml.append('\0').toString().getBytes(UTF_8);
        if (header.fieldHeaders().size() > Limits.FIELDS
                || bytes.length > Limits.HEADER_BYTES
                || writer.elements > Limits.HEADER_ELEMENTS) {
            throw QvdException.of(
                    "The table's %,d fields exceed the limit of %,d fields and %,d header bytes. Split the table.",
                    header.fieldHeaders().size(), Limits.FIELDS, Limits.HEADER_BYTES);
        }
        return bytes;
    }

    private void table(QvdHeader header, Instant now) {
        TableInfo info = header.info();
        leaf("QvBuildNo", BUILD);
        leaf("CreatorDoc", "nifi-qvd");
        leaf("CreateUtcTime", UTC_TIME.format(now));
        leaf("SourceCreateUtcTime", "");
        leaf("SourceFileUtcTime", "");
        leaf("SourceFileSize", -1);
        leaf("StaleUtcTime", "");
        leaf("TableName", info.name());
        list("Fields", header.fieldHeaders(), field -> group("QvdFieldHeader", () -> field(field)));
        leaf("Compression", "");
        leaf("RecordByteSize", header.rowBytes());
        leaf("NoOfRecords", header.rowCount());
        leaf("Offset", header.rowsOffset());
        leaf("Length", header.rowsLength());
        list(
                "Lineage",
                info.lineage(),
                lineage -> group("LineageInfo", () -> {
                    leaf("Discriminator", lineage.discriminator());
                    leaf("Statement", lineage.statement());
                }));
        leaf("Comment", info.comment());
        leaf("EncryptionInfo", "");
        list("TableTags", info.tags(), tag -> leaf("String", tag));
        leaf("ProfilingData", "");
    }

    private void field(FieldHeader header) {
        Field field = header.field();
        NumberFormat format = field.format();
        leaf("FieldName", field.name());
        leaf("BitOffset", header.bitOffset());
        leaf("BitWidth", header.bitWidth());
        leaf("Bias", header.bias());
        group("NumberFormat", () -> {
            leaf("Type", format.type());
            leaf("nDec", format.decimals());
            leaf("UseThou", format.useThousands() ? 1 : 0);
            leaf("Fmt", format.pattern());
            leaf("Dec", format.decimalSeparator());
            leaf("Thou", format.thousandsSeparator());
        });
        leaf("NoOfSymbols", header.symbolCount());
        leaf("Offset", header.offset());
        leaf("Length", header.length());
        leaf("Comment", field.comment());
        list("Tags", field.tags(), tag -> leaf("String", tag));
    }

    private <T> void list(String name, List<T> items, Consumer<T> writeItem) {
        if (items.isEmpty()) {
            leaf(name, "");
        } else {
            group(name, () -> items.forEach(writeItem));
        }
    }

    private void group(String name, Runnable writeContent) {
        open(name).append("\r\n");
        indent += 2;
        writeContent.run();
        indent -= 2;
        xml.repeat(' ', indent);
        close(name);
    }

    private void leaf(String name, long number) {
        open(name).append(number);
        close(name);
    }

    private void leaf(String name, String text) {
        open(name)
                .append(text.replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\r", "&#13;"));
        close(name);
    }

    private StringBuilder open(String name) {
        elements++;
        return xml.repeat(' ', indent).append('<').append(name).append('>');
    }

    private void close(String name) {
        xml.append("</").append(name).append(">\r\n");
    }
}
