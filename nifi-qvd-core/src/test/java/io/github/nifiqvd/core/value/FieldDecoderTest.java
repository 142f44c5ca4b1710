package io.github.nifiqvd.core.value;

import static io.github.nifiqvd.core.Tables.dual;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values are parted by semicolons. A dual is {@code number=text}, and a text begins with {@code =}. */
class FieldDecoderTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DATE      |       |                                      | DATE
            0         |       |                                      | STRING
            REAL      |       | 1;=n/a                               | STRING 1;n/a
            INTEGER   |       | =                                    | 'STRING '
            DATE      |       | 46210;=n/a                           | STRING 2026-07-07;n/a
            DATE      |       | 46210;-52593;=                       | DATE 2026-07-07;1756-01-01;null
            DATE      |       | 46210.30208333333                    | TIMESTAMP 2026-07-07 07:15:00
            DATE      |       | 20260707                             | INT 20260707
            TIMESTAMP |       | 46210                                | TIMESTAMP 2026-07-07 00:00:00
            TIME      |       | 0.302083333;1                        | TIME 07:15:00;00:00:00
            TIME      |       | 1.5                                  | TIMESTAMP 1899-12-31 12:00:00
            INTERVAL  |       | 1.5=36:00                            | DOUBLE 1.5
            UNKNOWN   |       | 46210=7/7/2026;46211=08-Jul-2026     | DATE 2026-07-07;2026-07-08
            UNKNOWN   |       | 46210.75=7/7/2026 6:00:00 PM         | TIMESTAMP 2026-07-07 18:00:00
            UNKNOWN   |       | 46204=Jul-2026                       | STRING Jul-2026
            UNKNOWN   | $date | 46210=46210                          | DATE 2026-07-07
            INTEGER   | $date | 10248                                | INT 10248
            UNKNOWN   |       | 2.7199999999999998=2.72;2.7200000000000006=2.72 | DOUBLE 2.72;2.72
            UNKNOWN   |       | 1231.1=1,231.10;5=$5;1.1=1,1;0.12=12% | DOUBLE 1231.1;5;1.1;0.12
            MONEY     |       | 5;181.177=$181.18                    | DOUBLE 5;181.177
            UNKNOWN   |       | 2147483647;-2147483648               | INT 2147483647;-2147483648
            UNKNOWN   |       | 9007199254740992                     | LONG 9007199254740992
            UNKNOWN   |       | 1e21;1e-7                            | DOUBLE 1000000000000000000000;0.0000001
            UNKNOWN   |       | 0.1=0.10000000000000000001;5         | DECIMAL 0.10000000000000000001;5
            UNKNOWN   |       | 901=0901;5                           | STRING 0901;5
            UNKNOWN   |       | 845e84=845E84                        | STRING 845E84
            UNKNOWN   |       | 2967542=2967 542                     | STRING 2967 542
            UNKNOWN   |       | 1=Q1                                 | STRING Q1
            """)
    void typed(String type, String tag, String values, String expected) {
        Field field = new Field(
                "F", NumberFormat.of(type, ""), "", Stream.ofNullable(tag).toList());

        assertThat(decode(field, values, ValueMode.TYPED)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DATE      | M/D/YYYY             | 44688.999999988;1=one | STRING 5/7/2022;one
            DATE      | ''                   | 46210                 | STRING 2026-07-07
            TIME      | h:mm:ss TT           | 0.302083333           | STRING 7:15:00 AM
            TIMESTAMP | WWW D MMM YY h:mm TT | 46210.75              | STRING Tue 7 Jul 26 6:00 PM
            INTERVAL  | hh:mm:ss             | 3.3844097222245       | STRING 81:13:33
            MONEY     | $#,##0;($#,##0)      | 49710.59;-5           | STRING $49,711;($5)
            DATE      | M/D/YYYY             | 1e12                  | STRING 1000000000000
            """)
    void display(String type, String pattern, String values, String expected) {
        Field field = Field.named("F").withFormat(NumberFormat.of(type, pattern));

        assertThat(decode(field, values, ValueMode.DISPLAY)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            46210=07.07.2026;901=0901;= | INT 46210;901;null
            2.7200000000000006=2.72     | DOUBLE 2.7200000000000006
            1=Jan;=n/a                  | STRING 1;n/a
            """)
    void calculation(String values, String expected) {
        Field field = Field.named("F").withFormat(NumberFormat.of("DATE", ""));

        assertThat(decode(field, values, ValueMode.CALCULATION)).isEqualTo(expected);
    }

    private static String decode(Field field, String values, ValueMode mode) {
        List<List<Object>> rows = Stream.ofNullable(values)
                .flatMap(list -> Stream.of(list.split(";")))
                .map(value -> List.of(cell(value.split("=", 2))))
                .toList();
        try (Scratch scratch = new Scratch(null)) {
            Column column =
                    Tables.table(scratch, List.of(field), rows).columns().getFirst();
            FieldDecoder decoder = new FieldDecoder(column, mode, false);
            List<String> texts = new ArrayList<>();
            column.symbols().forEach((symbol, _) -> texts.add(decoder.isNull(symbol) ? null : decoder.text(symbol)));
            return decoder.type() + (texts.isEmpty() ? "" : " " + String.join(";", texts));
        }
    }

    private static Object cell(String[] parts) {
        if (parts[0].isEmpty()) {
            return parts[1];
        }
        return parts.length == 1 ? Double.valueOf(parts[0]) : dual(Double.valueOf(parts[0]), parts[1]);
    }
}
