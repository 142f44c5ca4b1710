package io.github.nifiqvd.core.value.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberPatternTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                    | .  | ,   | 0.30000000000000004 | 0.3
            "##############"      | ,  | .   | 1234.5678901234567  | 1234,5678901235
            ""                    | "" | ""  | 1.1574069503695E-5  | 1.1574069503695e-05
            ""                    | "" | ""  | 12345678901234      | 12345678901234
            $#,##0;($#,##0)       | .  | ,   | 49710.59            | $49,711
            $#,##0.00;($#,##0.00) | .  | ,   | -1234.565           | ($1,234.57)
            "###0,00"             | ,  | ""  | 8941.8              | 8941,80
            "# ##0,00 kr"         | ,  | " " | -1234567.5          | -1 234 567,50 kr
            0.00                  | .  | ,   | 1.005               | 1.01
            0.0#                  | .  | ,   | 2                   | 2.0
            00                    | .  | ,   | 7                   | 07
            0.0%                  | .  | ,   | 0.125               | 12.5%
            "0 '%'"               | .  | ,   | 12                  | 12 %
            """)
    void shows(String pattern, String decimal, String thousands, double number, String shown) {
        assertThat(new NumberPattern(pattern, decimal, thousands).format(number))
                .isEqualTo(shown);
    }
}
