package io.github.nifiqvd.core.value;

import static io.github.nifiqvd.core.Tables.dual;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import microsoft.sql.DateTimeOffset;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is stored for each kind of value. */
class TableWriterTest {

    private static final LocalDate DAY = LocalDate.of(2026, 7, 7);

    @AutoClose
    private final Scratch scratch = new Scratch(null);

    private WriteOptions options = WriteOptions.DEFAULT;

    @Test
    void integersAreNumbersUpToFourteenDigits() {
        assertThat(cells((byte) 1, (short) 2, Year.of(2026), BigInteger.TEN, 99_999_999_999_999L, 100_000_000_000_000L))
                .containsExactly(1, 2, 2026, 10, dual(99_999_999_999_999.0, "99999999999999"), "100000000000000");
    }

    @Test
    void floatsKeepTheirDigitsAndWhatQlikLacksIsText() {
        assertThat(cells(0.1f, -0.0, Double.NaN, Float.NEGATIVE_INFINITY)).containsExactly(0.1, 0, "NaN", "-Infinity");
    }

    @Test
    void equalNumbersShareASymbolAndDifferentOnesNever() {
        assertThat(cells(new BigDecimal("1.10"), new BigDecimal("1.1"), new BigDecimal("1.1000000000000000000001")))
                .containsExactly(dual(1.1, "1.10"), dual(1.1, "1.10"), "1.1000000000000000000001");
    }

    @Test
    void theNumberFiveIsNotTheFourthOfJanuary1900() {
        assertThat(cells(5, LocalDate.of(1900, 1, 4))).containsExactly(5, "1900-01-04");
    }

    @Test
    void aNanosecondAfterMidnightIsNotMidnight() {
        assertThat(cells(DAY, DAY.atStartOfDay().plusNanos(1)))
                .containsExactly(
                        dual(46210, "2026-07-07"), dual(Math.nextUp(46210.0), "2026-07-07 00:00:00.000000001"));
    }

    @Test
    void driversObjectsAreText() throws Exception {
        UUID id = new UUID(1, 2);

        assertThat(cells(
                        true,
                        'c',
                        id,
                        new SerialClob(new char[] {'a'}),
                        new SerialBlob(new byte[] {1}),
                        ByteBuffer.wrap(new byte[] {2})))
                .containsExactly("true", "c", id.toString(), "a", "AQ==", "Ag==");
    }

    @Test
    void timesWithAnOffsetAreStoredAsTheJvmsWallClock() {
        OffsetDateTime time = OffsetDateTime.parse("2026-07-07T07:15:00.123456+05:30");
        Object local = cells(time.atZoneSameInstant(ZoneId.systemDefault()).toLocalDateTime())
                .getFirst();

        assertThat(cells(time, time.toInstant(), time.toZonedDateTime(), DateTimeOffset.valueOf(time)))
                .containsOnly(local);
    }

    @Test
    void whatCannotBeStoredNamesFieldAndRow() {
        for (Object value : List.of("a\0", "\ud800", List.of(1), new int[1], new Object())) {
            assertThatThrownBy(() -> cells(1, value))
                    .isInstanceOf(QvdException.class)
                    .hasMessageStartingWith("Field 'F' in row 2 ");
        }
    }

    @Test
    void formatsAndTagsAreTrueOfTheValues() {
        assertThat(describe(1, 2)).isEqualTo("INTEGER ###0 [$numeric, $integer]");
        assertThat(describe(new BigDecimal("1.50"))).isEqualTo("FIX ###0.00 [$numeric]");
        assertThat(describe(DAY)).isEqualTo("DATE YYYY-MM-DD [$numeric, $integer, $timestamp, $date]");
        assertThat(describe(DAY, DAY.atTime(7, 15)))
                .isEqualTo("TIMESTAMP YYYY-MM-DD hh:mm:ss[.fff] [$numeric, $timestamp]");
        assertThat(describe(LocalTime.NOON)).isEqualTo("TIME hh:mm:ss[.fff] [$numeric]");
        assertThat(describe("a")).isEqualTo("UNKNOWN  [$ascii, $text]");
        assertThat(describe("é")).isEqualTo("UNKNOWN  [$text]");
        assertThat(describe(DAY, LocalDateTime.MAX)).isEqualTo("DATE YYYY-MM-DD []");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,234.50   | 1234.5
            1.5E-05    | 0.000015
            −2.25      | -2.25
            −1.5E-05   | -0.000015
            """)
    void textThatSpellsANumberIsADual(String text, double number) {
        interpret();

        assertThat(cells(text)).containsExactly(dual(number, text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"007", "+4712345678", "845E84", "123456789012345678", "555 123 456", "Q1", "1.2.3"})
    void codesStayText(String text) {
        interpret();

        assertThat(cells(text, "1")).containsExactly(text, dual(1, "1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,5", "1 234,50", "1,5E-05", "(1)", "１２", "$1", "100%", "07/07/2026"})
    void anotherSpellingAmongNumbersFailsUnlessWordsOutnumberIt(String text) {
        interpret();

        assertThatThrownBy(() -> cells("1", text)).hasMessageContaining("such as '" + text + "'");
        assertThat(cells("1", text, "a", "b")).containsExactly(dual(1, "1"), text, "a", "b");
    }

    private void interpret() {
        options = options.interpreting(new TextRules(".", ",", List.of(DatePattern.ISO_DATE), List.of(), true));
    }

    private String describe(Object... values) {
        Field field = write(values).fields().getFirst();
        return field.format().type() + " " + field.format().pattern() + " " + field.tags();
    }

    private List<Object> cells(Object... values) {
        return Tables.rows(write(values)).stream().map(List::getFirst).toList();
    }

    @Test
    void numbersBeforeAndAfterOtherKindsKeepTheirRowsAndTheirFirstSpelling() {
        Random random = new Random(1);
        Object[] values = IntStream.range(0, 60_000)
                .mapToObj(row -> switch (row < 5000 ? 9 : random.nextInt(40)) {
                    case 0 -> null;
                    case 1 -> "text";
                    case 2 -> BigDecimal.valueOf(random.nextLong(1L << 40), 2);
                    case 3 -> BigDecimal.valueOf(random.nextInt(-3000, 3000), 1);
                    default -> BigDecimal.valueOf(random.nextInt(-row - 1, 300), 2);
                })
                .toArray();
        Map<BigDecimal, String> firstSpelling = new TreeMap<>();

        List<Object> texts = Tables.rows(write(values)).stream()
                .map(row -> row.getFirst() instanceof Tables.Dual dual ? dual.text() : row.getFirst())
                .toList();

        assertThat(texts)
                .isEqualTo(Arrays.stream(values)
                        .map(value -> value instanceof BigDecimal number
                                ? firstSpelling.computeIfAbsent(number, BigDecimal::toPlainString)
                                : value)
                        .toList());
    }

    @Test
    void textsThatRepeatAreToldApartWhateverTheirLengthAndLetters() {
        List<String> starts =
                List.of("", "a", "ÿÿÿÿÿÿÿÿ", "Ā", "ša", "aa", "12345678", "1234567890123456", "x".repeat(23));
        Random random = new Random(1);
        Object[] values = Stream.generate(
                        () -> starts.get(random.nextInt(starts.size())) + starts.get(random.nextInt(starts.size())))
                .limit(3000)
                .toArray();

        assertThat(Tables.rows(write(values))).map(List::getFirst).containsExactly(values);
    }

    private Table write(Object... values) {
        TableWriter writer = new TableWriter(List.of("F"), List.of(ValueType.STRING), options, scratch);
        for (Object value : values) {
            writer.set(0, value);
            writer.endRow();
        }
        return writer.finish(TableInfo.named("T"));
    }
}
