package io.github.nifiqvd.services;

import static io.github.nifiqvd.services.QvdServices.enable;
import static io.github.nifiqvd.services.QvdServices.read;
import static io.github.nifiqvd.services.QvdServices.row;
import static io.github.nifiqvd.services.QvdServices.schema;
import static io.github.nifiqvd.services.QvdServices.write;
import static io.github.nifiqvd.services.QvdServices.writeField;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.services.QvdServices.Read;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TimeZone;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterTry;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.field.StandardFieldConverterRegistry;
import org.apache.nifi.serialization.record.util.DataTypeUtils;

/** Any table comes back with the same digits, whatever the zones of the JVMs that write, convert and read it. */
class RoundTripTest {
    private static final TimeZone JVM_ZONE = TimeZone.getDefault();

    /** Hours that Berlin or São Paulo skipped or repeated, the ends of local mean time, and the calendars' edges. */
    private static final List<String> AWKWARD_HOURS = List.of(
            "2024-03-31T02:00",
            "2024-10-27T02:00",
            "2017-10-15T00:00",
            "2018-02-17T23:00",
            "1893-04-01T00:00",
            "1914-01-01T00:00",
            "1899-12-29T23:00",
            "1899-12-30T00:00",
            "1900-01-01T00:00",
            "1756-01-01T00:00",
            "1582-10-10T12:00",
            "0001-01-01T00:00",
            "9999-12-31T23:00",
            "2079-06-05T23:00");

    private final QvdRecordReader typed = enable(new QvdRecordReader());
    private final QvdRecordReader strings = enable(new QvdRecordReader(), "All Fields Are Strings", "true");
    private final QvdRecordSetWriter iso = enable(new QvdRecordSetWriter());
    private final QvdRecordSetWriter american = enable(
            new QvdRecordSetWriter(),
            "Timestamp Format",
            "M/D/YYYY h:mm TT",
            "Time Format",
            "h:mm TT",
            "Date Format",
            "M/D/YY");

    @AfterTry
    void restoreZone() {
        TimeZone.setDefault(JVM_ZONE);
    }

    @Property(tries = 600, seed = "1899")
    void everyValueComesBack(@ForAll("tables") List<List<Object>> rows, @ForAll("zones") String zone) throws Exception {
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        RecordSchema schema = schema(IntStream.range(0, 2 * rows.getFirst().size())
                .mapToObj(i -> i % 2 == 0 ? "F" + i : RecordFieldType.STRING)
                .toArray());
        List<List<String>> expected = rows.stream()
                .map(row -> row.stream().map(RoundTripTest::digits).toList())
                .toList();

        byte[] qvd = write(iso, schema, rows);
        Read records = read(typed, qvd);
        byte[] converted = write(iso, records.schema(), records.rows());

        for (byte[] file : List.of(qvd, converted)) {
            assertThat(QvdLint.findings(file)).isEmpty();
            List<List<Object>> actual = read(strings, file).rows();
            assertThat(actual).hasSameSizeAs(rows);
            for (int r = 0; r < rows.size(); r++) {
                for (int c = 0; c < schema.getFieldCount(); c++) {
                    assertThat(normal(actual.get(r).get(c), rows.get(r).get(c)))
                            .isEqualTo(expected.get(r).get(c));
                }
            }
        }
    }

    @Property(tries = 300, seed = "1756")
    void stockWritersShowTheStoredDigits(@ForAll("moments") LocalDateTime time, @ForAll("zones") String zone)
            throws Exception {
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        RecordSchema schema =
                schema("a", RecordFieldType.TIMESTAMP, "b", RecordFieldType.DATE, "c", RecordFieldType.TIME);

        List<Object> values = read(
                        typed, write(american, schema, List.of(row(time, time.toLocalDate(), time.toLocalTime()))))
                .rows()
                .getFirst();

        assertThat(LocalDateTime.parse(
                        show(values.get(0), "uuuu-MM-dd HH:mm:ss.SSSSSSSSS").replace(' ', 'T')))
                .isEqualTo(time);
        assertThat(LocalDate.parse(show(values.get(1), "uuuu-MM-dd"))).isEqualTo(time.toLocalDate());
        assertThat(LocalTime.parse(show(values.get(2), "HH:mm:ss.SSS"))).isEqualTo(time.toLocalTime());
    }

    @Property(tries = 300, seed = "2024")
    void jdbcObjectsAreStoredAsTheirWallClock(@ForAll("moments") LocalDateTime time, @ForAll("zones") String zone)
            throws Exception {
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        Timestamp timestamp = (Timestamp) DataTypeUtils.convertType(time, RecordFieldType.TIMESTAMP.getDataType(), "a");
        Date date = Date.valueOf(time.toLocalDate());
        Time clock = Time.valueOf(time.toLocalTime());
        RecordSchema schema =
                schema("a", RecordFieldType.STRING, "b", RecordFieldType.STRING, "c", RecordFieldType.STRING);

        List<Object> values = read(strings, write(iso, schema, List.of(row(timestamp, date, clock))))
                .rows()
                .getFirst();

        assertThat(values.subList(1, 3)).containsExactly(date.toString(), clock.toString());
        assertThat(normal(values.get(0), time))
                .isEqualTo(StandardFieldConverterRegistry.getRegistry()
                        .getFieldConverter(LocalDateTime.class)
                        .convertField(timestamp, Optional.empty(), "a")
                        .toString());
    }

    @Example
    void onlyAFieldWithASkippedHourBecomesText() throws Exception {
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of("Europe/Berlin")));
        LocalDateTime skipped = LocalDateTime.parse("2024-03-31T02:30");
        List<LocalDateTime> held = List.of(
                skipped.plusHours(1),
                skipped.withYear(1756),
                skipped.withMonth(10).withDayOfMonth(27));

        assertThat(read(writeField(RecordFieldType.TIMESTAMP, List.of(skipped))).column(0))
                .containsExactly("2024-03-31 02:30:00");
        assertThat(read(writeField(RecordFieldType.TIMESTAMP, List.of(LocalDateTime.parse("1893-04-01T00:01"))))
                        .column(0))
                .containsExactly("1893-04-01 00:01:00");
        assertThat(read(writeField(RecordFieldType.TIMESTAMP, held)).types()).containsExactly("TIMESTAMP");
        assertThat(read(writeField(RecordFieldType.DATE, List.of(LocalDate.of(1756, 1, 1))))
                        .types())
                .containsExactly("DATE");
    }

    private static String show(Object value, String format) {
        return DataTypeUtils.toString(value, format);
    }

    private static String digits(Object value) {
        return value == null ? null : normal(value.toString(), value);
    }

    /** One spelling for each value of the original's kind. */
    private static String normal(Object text, Object original) {
        if (text == null) {
            return null;
        }
        String value = (String) text;
        return switch (original) {
            case Number number
            when !value.matches("NaN|-?Infinity") ->
                new BigDecimal(value).stripTrailingZeros().toPlainString();
            case LocalDate date -> midnightIfDate(value);
            case LocalDateTime time -> midnightIfDate(value);
            case LocalTime time -> LocalTime.parse(value).toString();
            case null, default -> value;
        };
    }

    private static String midnightIfDate(String iso) {
        return LocalDateTime.parse(iso.length() == 10 ? iso + "T00:00" : iso.replace(' ', 'T'))
                .toString();
    }

    @Provide
    Arbitrary<String> zones() {
        return Arbitraries.of("UTC", "Europe/Berlin", "America/Sao_Paulo");
    }

    @Provide
    Arbitrary<LocalDateTime> moments() {
        Arbitrary<LocalDateTime> hours = Arbitraries.oneOf(
                Arbitraries.of(AWKWARD_HOURS).map(LocalDateTime::parse),
                Arbitraries.integers().between(0, 3_000_000).map(LocalDateTime.parse("1750-01-01T00:00")::plusHours));
        Arbitrary<Long> nanos = Combinators.combine(
                        Arbitraries.longs().between(0, 3_599_999_999_999L),
                        Arbitraries.of(1L, 1000L, 1_000_000L, 1_000_000_000L))
                .as((any, unit) -> any / unit * unit);
        return Combinators.combine(hours, nanos).as(LocalDateTime::plusNanos);
    }

    @Provide
    Arbitrary<List<List<Object>>> tables() {
        Arbitrary<BigDecimal> decimals = Combinators.combine(
                        Arbitraries.bigIntegers().between(BigInteger.TEN.pow(30).negate(), BigInteger.TEN.pow(30)),
                        Arbitraries.integers().between(-2, 25))
                .as(BigDecimal::new);
        List<Arbitrary<?>> kinds = new ArrayList<>(List.of(
                Arbitraries.integers(),
                Arbitraries.longs(),
                Arbitraries.longs().map(Double::longBitsToDouble),
                Arbitraries.doubles().between(-1e6, 1e6),
                Arbitraries.integers().map(Float::intBitsToFloat),
                decimals,
                Arbitraries.longs().between(-9, 9).map(n -> BigDecimal.ONE.add(BigDecimal.valueOf(n, 20))),
                Arbitraries.of(true, false),
                Arbitraries.strings().withCharRange('\u0001', '\ud7ff').ofMaxLength(8),
                Arbitraries.of("", " ", "007", "1", "1.0", "2024-02-29", "😀"),
                moments(),
                moments().map(LocalDateTime::toLocalDate),
                moments().map(LocalDateTime::toLocalTime),
                Arbitraries.longs()
                        .between(0, 30)
                        .map(n -> LocalDateTime.parse("2024-01-01T00:00").plusNanos(n * 100 - 1500))));
        kinds.add(Arbitraries.oneOf(List.<Arbitrary<?>>copyOf(kinds)));
        return Arbitraries.of(kinds)
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .flatMap(columns -> Combinators.combine(columns.stream()
                                .map(kind -> kind.map(Object.class::cast).injectNull(0.1))
                                .toList())
                        .as(values -> (List<Object>) new ArrayList<>(values))
                        .list()
                        .ofMinSize(1)
                        .ofMaxSize(25));
    }
}
