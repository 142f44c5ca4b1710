package io.github.nifiqvd.services;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StrictCsvReaderTest {
    private static final String CLEAN = "id,name,price\n007,Åsa,1.50\n8,,2\n";
    private static final List<List<?>> TABLE =
            List.of(List.of("id", "name", "price"), List.of("007", "Åsa", "1.50"), Arrays.asList("8", null, "2"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\uFEFF\"id\",\"name\",\"price\"\r\n\"007\",\"Åsa\",\"1.50\"\r\n\"8\",\"\",\"2\"",
                "id,name,price\r007,Åsa,1.50\r8,,2\r",
                "\n,,\nid,name,price\n\n007,Åsa,1.50\n,,\n  \n8,,2\n\n",
                "id, name, price\n007, \"Åsa\", 1.50\n8, , 2 \n",
                "id,name,price,\n007,Åsa,1.50\n8,,2,,,\n",
                ",id,name,price\n,007,Åsa,1.50\n,8,,2\n"
            })
    void readsAFileAsPeopleSaveIt(String csv) throws Exception {
        assertThat(read(csv.getBytes(UTF_8), Map.of())).isEqualTo(TABLE);
    }

    @Test
    void followsItsProperties() throws Exception {
        byte[] csv = ("Sales \"2026\n\n" + CLEAN.replace(',', '\t')).getBytes(UTF_16);
        assertThat(read(csv, Map.of("Separator", "\\t", "Character Set", "UTF-16", "Lines Before Header", "1")))
                .isEqualTo(TABLE);
    }

    @Test
    void keepsWhatIsQuotedAndBackslashes() throws Exception {
        assertThat(read("a;b,c\n\" x,\"\"y\"\"\nz \",C:\\new\\\n".getBytes(UTF_8), Map.of()))
                .containsExactly(List.of("a;b", "c"), List.of(" x,\"y\"\nz ", "C:\\new\\"));
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments("id;name\n1;Ann\n", "Set Separator to ;"),
                arguments("id;price, net\n1;2,50\n", "Set Separator to ;"),
                arguments("id;name;note\n1;Ann\n", "Set Separator to ;"),
                arguments("Sales\nof 2026\nid;name\n1;Ann\n", "one column, but line 3 holds ';'"),
                arguments("id\tname\n", "Set Separator to \\t"),
                arguments("\"id\";\"name\"\n", "Check that Separator (',') is the file's"),
                arguments("Sales\nid,name\n1,Ann\n", "If line 1 is a title, set Lines Before Header"),
                arguments("Sales,\n,\nid,name\n1,Ann\n", "If line 1 is a title, set Lines Before Header"),
                arguments("id,price\n1,2\n\n2,2,50\n", "Line 4 has a value in column 3, which has no name"),
                arguments("id,name\n1,\"A\nB\"\n2", "Line 4 has 1 of the 2 cells"),
                arguments("id,name\n1,Ann\n2,\"Bo\n3,Cy\n", "line 3 has a quote that is never closed"),
                arguments("id,name\n1,Ann\nid,name\n", "Line 3 repeats the names"),
                arguments("1,Ann\n2,Bo\n", "Line 1 starts with '1', so it looks like a row"),
                arguments("2026-07-07,5\n", "Put a line with the columns' names above it"),
                arguments(CLEAN + "Total,,3.50\n\n", "Line 4 looks like a line of totals"),
                arguments(CLEAN + ",GRAND TOTAL:,\"1,003.50\"", "Line 4 looks like a line of totals"),
                arguments("id,qty,price\n,-,$\n1,2,3\n", "Line 2 looks like a line of units"),
                arguments("id,id\n1,2\n", "names 'id' twice"),
                arguments("\n", "has no header"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void namesTheCauseOfARefusal(String csv, String cause) {
        assertRefused(csv.getBytes(UTF_8), cause);
    }

    @Test
    void skipsOrKeepsTotalsAndUnitsWhenToldTo() throws Exception {
        byte[] csv = (CLEAN.replace("price\n", "price\n,,EUR\n") + "Summe,,3.50\n").getBytes(UTF_8);

        assertThat(read(csv, Map.of("Totals and Units", "Skip"))).isEqualTo(TABLE);
        assertThat(read(csv, Map.of("Totals and Units", "Keep")))
                .contains(Arrays.asList(null, null, "EUR"), Arrays.asList("Summe", null, "3.50"))
                .hasSize(5);
    }

    @Test
    void doesNotSkipOnlyTheLastOfSeveralTotals() {
        byte[] csv = "sex,year,count\nMale,2024,4\nTotal,2024,9\nMale,2025,5\nTotal,2025,11\n".getBytes(UTF_8);

        assertThatThrownBy(() -> read(csv, Map.of("Totals and Units", "Skip")))
                .hasMessageContaining("Lines 3 and 5 both look like totals");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Shell,London,1\nTotal,Paris,2",
                "Total,,3\nShell,,1",
                "Shell,,1\nTotal Energies,,2",
                "Shell,,1\n7,Total,2",
                "Shell,,kg\nTotal,Paris,2",
                "n/a,,NULL\n1,2,3",
                "ABC,,\n123,x,y",
                "-,,-\n1,2,3"
            })
    void takesNoRealRowForTotalsOrUnits(String rows) throws Exception {
        assertThat(read(("a,b,c\n" + rows).getBytes(UTF_8), Map.of("Totals and Units", "Skip")))
                .hasSize(3);
    }

    @Test
    void readsOneColumnWhateverItHoldsWhenToldTo() throws Exception {
        assertThat(read("price\n1,5\na;b\n".getBytes(UTF_8), Map.of("Separator", "None")))
                .containsExactly(List.of("price"), List.of("1,5"), List.of("a;b"));
    }

    @Test
    void limitsARowButNotTheFile() throws Exception {
        String rows = ("1," + "x".repeat(1_000_000) + "\n").repeat(17);
        assertThat(read(("id,name\n" + rows).getBytes(UTF_8), Map.of())).hasSize(18);
        assertRefused(("id,name\n0,\"" + rows).getBytes(UTF_8), "line 2 has over 16,000,000 characters");
    }

    @Test
    void refusesAnotherCharacterSet() {
        assertRefused(CLEAN.getBytes(ISO_8859_1), "Set Character Set");
        assertRefused(("id\n" + "1\n".repeat(20_000) + "Åsa\n").getBytes(ISO_8859_1), "Set Character Set");
        assertRefused(CLEAN.getBytes(UTF_16), "Set Character Set");
        assertRefused("id,name\n1,Ann\n".getBytes(UTF_16LE), "Set Character Set");
    }

    private static void assertRefused(byte[] csv, String cause) {
        assertThatThrownBy(() -> read(csv, Map.of()))
                .isInstanceOf(MalformedRecordException.class)
                .hasMessageContaining(cause);
    }

    private static List<List<?>> read(byte[] csv, Map<String, String> properties) throws Exception {
        TestRunner runner = TestRunners.newTestRunner(NoOpProcessor.class);
        StrictCsvReader service = new StrictCsvReader();
        runner.addControllerService("reader", service, properties);
        runner.enableControllerService(service);
        try (RecordReader reader =
                service.createRecordReader(Map.of(), new ByteArrayInputStream(csv), csv.length, runner.getLogger())) {
            List<List<?>> table = new ArrayList<>(List.of(reader.getSchema().getFieldNames()));
            for (Record record = reader.nextRecord(); record != null; record = reader.nextRecord()) {
                table.add(Arrays.asList(record.getValues()));
            }
            return table;
        }
    }
}
