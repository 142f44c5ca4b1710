package io.github.nifiqvd.core.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.value.Display;
import io.github.nifiqvd.core.value.FieldDecoder;
import io.github.nifiqvd.core.value.TableWriter;
import io.github.nifiqvd.core.value.TextRules;
import io.github.nifiqvd.core.value.ValueMode;
import io.github.nifiqvd.core.value.ValueType;
import io.github.nifiqvd.core.value.WriteOptions;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/** A double, and then lines: a pattern, two separators, and a text to interpret by them. */
final class PatternsTarget extends FuzzTarget {

    @Override
    List<byte[]> seeds() {
        return Stream.of(
                        "$#,##0.00;($#,##0.00)\n.\n,\n-1,234.50",
                        "# ##0,0 '%'\n,\n \n1,5E-05",
                        "WWW D MMM YYYY h:mm:ss[.fff] TT\n\n\nTue 7 Jul 2026 6:00:00.25 PM",
                        "YYMMDDhhmm\n\n\n2607071800")
                .map(lines -> lines.getBytes(UTF_8))
                .map(lines -> ByteBuffer.allocate(Double.BYTES + lines.length)
                        .putDouble(46210.75)
                        .put(lines)
                        .array())
                .toList();
    }

    @Override
    void parse(byte[] input) {
        if (input.length < Double.BYTES) {
            return;
        }
        String[] lines =
                (new String(input, Double.BYTES, input.length - Double.BYTES, UTF_8) + "\n\n\n").split("\n", -1);
        for (String type : List.of("REAL", "TIMESTAMP", "INTERVAL")) {
            Display display = new Display(new NumberFormat(type, 0, false, lines[0], lines[1], lines[2]));
            assertThat(display.of(ByteBuffer.wrap(input).getDouble())).isNotNull();
        }
        boolean comma = lines[1].equals(",");
        interpret(
                lines[3],
                new TextRules(
                        comma ? "," : ".",
                        lines[2].equals(" ") ? " " : comma ? "." : ",",
                        List.of(new DatePattern(lines[0])),
                        List.of(),
                        true));
    }

    private static void interpret(String text, TextRules rules) {
        try (Scratch scratch = new Scratch(null)) {
            TableWriter writer = new TableWriter(
                    List.of("F"), List.of(ValueType.STRING), WriteOptions.DEFAULT.interpreting(rules), scratch);
            writer.set(0, text);
            writer.endRow();
            Column column = writer.finish(TableInfo.named("T")).columns().getFirst();
            FieldDecoder decoder = new FieldDecoder(column, ValueMode.TYPED, false);
            column.symbols().forEach((symbol, _) -> {
                assertThat(decoder.text(symbol)).isNotNull();
                assertThat(decoder.type() != ValueType.STRING)
                        .as("a dual is read as what it was taken for")
                        .isEqualTo(symbol.hasNumber());
            });
        }
    }
}
