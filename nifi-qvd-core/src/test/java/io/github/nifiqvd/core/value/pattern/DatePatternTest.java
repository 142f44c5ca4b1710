package io.github.nifiqvd.core.value.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatePatternTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            M/D/YYYY h:mm:ss[.fff] TT | 2026-07-07T00:05:00          | 7/7/2026 12:05:00 AM
            M/D/YYYY h:mm:ss[.fff] TT | 2026-07-07T12:05:00.25       | 7/7/2026 12:05:00.250 PM
            YYYY-MM-DDThh:mm:ss[.fff] | 0001-01-01T23:59:59.000001   | 0001-01-01T23:59:59.000001
            WWW D MMM YY h:mm TT      | 2026-07-07T18:00             | Tue 7 Jul 26 6:00 PM
            WWWW, DD. MMMM YYYY       | 2024-02-29T00:00             | Thursday, 29. February 2024
            YYYYMMDDhhmmss            | 1999-12-31T01:02:03          | 19991231010203
            YYYY-MMM                  | 2016-02-01T00:00             | 2016-Feb
            hh:mm:ss.fff              | 1899-12-30T07:15             | 07:15:00.000
            """)
    void showsAndReads(String pattern, LocalDateTime time, String text) {
        assertThat(new DatePattern(pattern).format(time)).isEqualTo(text);
        assertThat(new DatePattern(pattern).parse(text)).isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', nullValues = "none", textBlock = """
            DD.MM.YYYY | 1.2.2020    | 2020-02-01T00:00
            DD-MMM-YY  | 01-JAN-70   | 1970-01-01T00:00
            DD.MM.YYYY | 29.02.2023  | none
            DD.MM.YYYY | 01.02.20    | none
            M/D/YYYY   | 31/12/2026  | none
            YYYY-MM-DD | 2020-01-02x | none
            YYYYMMDD   | 2020112     | none
            hh:mm      | 24:00       | none
            """)
    void readsOnlyRealDates(String pattern, String text, LocalDateTime time) {
        assertThat(new DatePattern(pattern).parse(text)).isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource({
        "hh:mm:ss, 3.3844097222245, 81:13:33",
        "D hh:mm, 3.3844097222245, 3 09:13",
        "mm:ss.fff, 0.0625, 90:00.000",
        "h:mm, -0.25, -6:00"
    })
    void anIntervalsLargestUnitTakesTheOverflow(String pattern, double days, String text) {
        assertThat(new DatePattern(pattern).formatInterval(days)).isEqualTo(text);
    }
}
