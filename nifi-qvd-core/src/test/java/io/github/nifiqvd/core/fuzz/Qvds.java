package io.github.nifiqvd.core.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.FieldDecoder;
import io.github.nifiqvd.core.value.ValueMode;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Puts QVDs together from parts that need not fit, and does with them all that a flow would. */
final class Qvds {

    private static final List<String> TYPES =
            List.of("UNKNOWN", "MONEY", "DATE", "TIME", "TIMESTAMP", "INTERVAL", "FIX", "REAL");
    private static final int MOST_ROWS = 5000;

    private Qvds() {}

    static String type(int any) {
        return "<NumberFormat><Type>" + TYPES.get(any & 7) + "</Type></NumberFormat>"
                + (any < 0 ? "<Tags><String>$date</String></Tags>" : "");
    }

    /** The numbers are BitOffset, BitWidth, Bias, NoOfSymbols, Offset and Length. */
    static String field(String name, String moreXml, long... numbers) {
        List<String> names = List.of("BitOffset", "BitWidth", "Bias", "NoOfSymbols", "Offset", "Length");
        StringBuilder xml = new StringBuilder(element("FieldName", name)).append(moreXml);
        for (int i = 0; i < numbers.length; i++) {
            xml.append(element(names.get(i), numbers[i]));
        }
        return element("QvdFieldHeader", xml);
    }

    static byte[] header(List<String> fields, long symbolBytes, int rowBytes, long rows) {
        String xml = element("Fields", String.join("", fields))
                + element("RecordByteSize", rowBytes)
                + element("NoOfRecords", rows)
                + element("Offset", symbolBytes)
                + element("Length", rows * rowBytes);
        return (element("QvdTableHeader", xml) + "\0").getBytes(UTF_8);
    }

    static byte[] of(List<String> fields, byte[] symbols, int rowBytes, byte[] rows) {
        byte[] header = header(fields, symbols.length, rowBytes, rows.length / rowBytes);
        return ByteBuffer.allocate(header.length + symbols.length + rows.length)
                .put(header)
                .put(symbols)
                .put(rows)
                .array();
    }

    private static String element(String name, Object content) {
        return "<" + name + ">" + content + "</" + name + ">";
    }

    /** Whatever is accepted must decode in every mode, and come back the same when it is written. */
    static void exercise(byte[] qvd) {
        try (Scratch scratch = new Scratch(null)) {
            Table table = new QvdReader(new ByteArrayInputStream(qvd), scratch).load();
            table.columns().forEach(Qvds::decode);
            if (table.rows().count() <= MOST_ROWS) {
                List<List<Object>> rows = Tables.rows(table);
                assertThat(Tables.rows(Tables.bytes(table))).isEqualTo(rows);
            }
        }
    }

    static void decode(Column column) {
        for (ValueMode mode : ValueMode.values()) {
            FieldDecoder decoder = new FieldDecoder(column, mode, false);
            column.symbols().forEach((symbol, _) -> {
                if (!decoder.isNull(symbol)) {
                    decode(decoder, symbol);
                }
            });
        }
    }

    private static void decode(FieldDecoder decoder, Symbol symbol) {
        decoder.asNumber(symbol);
        decoder.asMoment(symbol, true);
        if (decoder.type().isTemporal()) {
            decoder.moment(symbol).toLocalDateTime();
        }
        decoder.text(symbol);
    }
}
