package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.table.TableInfo;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Reads what any writer puts in a header, and checks that its numbers fit together. */
final class HeaderParser {
    /** One 64-bit load must cover a field at any bit offset. */
    private static final int WIDEST_FIELD = 56;

    private static final int SHORTEST_SYMBOL = 2;
    private static final long LARGEST_OFFSET = 1L << 60;

    private HeaderParser() {}

    static QvdHeader parse(byte[] bytes) {
        XmlElement root = XmlElement.parse(HeaderBytes.xml(bytes));
        refuseUnreadable(root);
        List<XmlElement> fields = root.child("Fields").children();
        if (fields.size() > Limits.FIELDS) {
            throw QvdException.of(
                    "The QVD has %,d fields, more than the limit of %,d. Split the table.",
                    fields.size(), Limits.FIELDS);
        }
        int rowBytes = (int) number(root, "RecordByteSize", 0, Long.BYTES * (fields.size() + 1L), "");
        int rowCount =
                (int) number(root, "NoOfRecords", 0, rowBytes == 0 ? Limits.ROWS_WITHOUT_BYTES : Limits.ROWS, "");
        long rowsOffset = number(root, "Offset", 0, LARGEST_OFFSET, "");
        QvdHeader header = new QvdHeader(
                info(root), fields.stream().map(HeaderParser::field).toList(), rowBytes, rowCount, rowsOffset);
        long rowsLength = number(root, "Length", 0, LARGEST_OFFSET, "");
        if (rowsLength != header.rowsLength()) {
            throw QvdException.damaged(
                    "%,d rows of %,d bytes do not make the Length of %,d in its header",
                    rowCount, rowBytes, rowsLength);
        }
        checkBits(header);
        checkSymbolSections(header);
        return header;
    }

    private static void refuseUnreadable(XmlElement root) {
        String compression = root.text("Compression").strip();
        if (!(compression.isEmpty() || compression.equals("0"))
                || !root.child("Compression").children().isEmpty()) {
            throw new QvdException("The QVD uses Qlik's internal compression, which only a Qlik engine can read."
                    + " Store it again without compression. A QVD inside a zip or gzip file is fine.");
        }
        XmlElement encryption = root.child("EncryptionInfo");
        if (!encryption.text().isBlank() || !encryption.children().isEmpty()) {
            throw new QvdException("The QVD is encrypted, and only the Qlik site that has the key can read it."
                    + " Store it again with QVD encryption turned off.");
        }
        if (root.child("Fields").isMissing()) {
            throw QvdException.damaged("its header has no Fields");
        }
    }

    private static TableInfo info(XmlElement root) {
        List<TableInfo.Lineage> lineage = root.child("Lineage").children().stream()
                .map(each -> new TableInfo.Lineage(each.text("Discriminator"), each.text("Statement")))
                .toList();
        return new TableInfo(
                root.text("TableName"),
                root.text("Comment"),
                root.texts("TableTags"),
                lineage,
                root.text("CreatorDoc"),
                root.text("CreateUtcTime"));
    }

    private static FieldHeader field(XmlElement element) {
        if (element.child("FieldName").isMissing()) {
            throw QvdException.damaged("a field in its header has no FieldName");
        }
        String name = element.text("FieldName");
        String place = " of field '" + name + "'";
        long length = number(element, "Length", 0, LARGEST_OFFSET, place);
        return new FieldHeader(
                new Field(name, format(element.child("NumberFormat")), element.text("Comment"), element.texts("Tags")),
                (int) number(element, "BitOffset", 0, Integer.MAX_VALUE - WIDEST_FIELD, place),
                (int) number(element, "BitWidth", 0, WIDEST_FIELD, place),
                (int) number(element, "Bias", Integer.MIN_VALUE, Integer.MAX_VALUE, place),
                (int) number(element, "NoOfSymbols", 0, Math.min(length / SHORTEST_SYMBOL, Limits.ROWS), place),
                number(element, "Offset", 0, LARGEST_OFFSET, place),
                length);
    }

    /** A format is only a hint, so a poor one is no reason to refuse the data. The oldest builds write Type 0. */
    private static NumberFormat format(XmlElement element) {
        String type = element.text("Type").strip();
        String decimals = element.text("nDec").strip();
        return new NumberFormat(
                type.isEmpty() || type.equals("0") ? NumberFormat.UNKNOWN.type() : type,
                !decimals.isEmpty()
                                && decimals.length() <= 2
                                && decimals.chars().allMatch(Character::isDigit)
                        ? Integer.parseInt(decimals)
                        : 0,
                element.text("UseThou").strip().equals("1"),
                element.text("Fmt"),
                element.text("Dec"),
                element.text("Thou"));
    }

    private static long number(XmlElement parent, String name, long least, long most, String place) {
        long number;
        try {
            number = Long.parseLong(parent.text(name).strip());
        } catch (NumberFormatException _) {
            throw QvdException.damaged("the %s%s in its header is missing or not a whole number", name, place);
        }
        if (number < least || number > most) {
            throw QvdException.damaged(
                    "the %s%s in its header is %,d, outside the limits of %,d to %,d",
                    name, place, number, least, most);
        }
        return number;
    }

    private static void checkBits(QvdHeader header) {
        BitSet used = new BitSet();
        for (FieldHeader field : header.fieldHeaders()) {
            int end = field.bitOffset() + field.bitWidth();
            if (field.bitWidth() == 0 || header.rowCount() == 0) {
                continue;
            }
            if (end > header.rowBytes() * Byte.SIZE
                    || !used.get(field.bitOffset(), end).isEmpty()) {
                throw QvdException.damaged(
                        "the bits of field '%s' lie outside the row or overlap another field's",
                        field.field().name());
            }
            used.set(field.bitOffset(), end);
        }
    }

    private static void checkSymbolSections(QvdHeader header) {
        long end = 0;
        for (FieldHeader field : header.fieldHeaders().stream()
                .filter(each -> each.length() > 0)
                .sorted(Comparator.comparingLong(FieldHeader::offset))
                .toList()) {
            if (field.offset() < end || field.offset() + field.length() > header.rowsOffset()) {
                throw QvdException.damaged(
                        "the values of field '%s' overlap another field's or the rows",
                        field.field().name());
            }
            end = field.offset() + field.length();
        }
    }
}
