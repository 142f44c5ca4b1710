package io.github.nifiqvd.flows;

import static io.github.nifiqvd.core.Tables.dual;
import static io.github.nifiqvd.core.Tables.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.demo.TextTable;
import io.github.nifiqvd.server.Flow;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionTemplatesIT extends FlowTestBase {
    /** Berlin, the server's zone, has no 02:30 on the second row's day. */
    private static final String CLEAN = """
            code,id,price,name,day,time
            007,123456789012345678,0.1234567890123456789,Åsa,2026-07-07,2026-07-07 07:15:00
            0901,2,10000000.5,"Nails, ""Ltd""\",1756-01-01,2026-03-29 02:30:00
            A1,3,-0.00000001,C:\\new\\,,2026-10-25 02:30:00.123456
            """;

    @Test
    void csvGivesQlikNumbersAndDatesAndKeepsCodes() throws IOException {
        Flow flow = conversion("csv-to-qvd", "in", "out");
        write("in/Sales.2026.CSV", "code,id,amount,day\n007,123456789012345678,1.50,2026-07-07\n");
        flow.run();

        assertThat(Tables.rows(folder.resolve("out/Sales.2026.qvd")))
                .containsExactly(row("007", "123456789012345678", dual(1.5, "1.50"), dual(46210, "2026-07-07")));
    }

    @Test
    void csvComesBackAsItWas() throws IOException {
        Flow toQvd = conversion("csv-to-qvd", "in", "qvd");
        Flow toCsv = conversion("qvd-to-csv", "qvd", "out");
        Map<String, String> files = Map.of(
                "clean.csv", CLEAN,
                "empty.csv", "code,id\n",
                "odd.csv", "%Order ID,a.b,\"x,y\"\n\" padded \",\"two\nlines\",\"#1\"\n");
        for (Map.Entry<String, String> file : files.entrySet()) {
            write("in/" + file.getKey(), file.getValue());
        }
        toQvd.trigger();
        toQvd.await(files.size());
        toCsv.trigger();
        toCsv.await(files.size());

        files.forEach((name, content) -> {
            assertThat(folder.resolve("out/" + name)).content(UTF_8).isEqualTo(content);
            assertThat(folder.resolve("in/" + name)).content(UTF_8).isEqualTo(content);
        });
    }

    @Test
    void bareNumbersArePrintedInFull() throws IOException {
        Flow flow = conversion("qvd-to-csv", "in", "out").set(Map.of("Separator", "\\t"));
        try (Scratch scratch = new Scratch(null)) {
            Files.write(
                    folder.resolve("in/a.qvd"),
                    Tables.bytes(Tables.table(scratch, "x,y", row(1e21, 1), row(1e-7, null))));
        }
        flow.run();

        assertThat(folder.resolve("out/a.csv")).hasContent("x\ty\n1000000000000000000000\t1\n0.0000001\t\n");
    }

    @Test
    void aSpreadsheetsCsvGivesTheCleanResultOnceItIsDescribed() throws IOException {
        Flow flow = conversion("csv-to-qvd", "in", "out");
        Files.writeString(
                folder.resolve("in/a.csv"),
                "Sales;;\r\nname;amount;day\r\nÅsa;1.234,50;07.07.2026\r\n;;\r\nBo;-2,25;31.12.2026\r\n",
                Charset.forName("windows-1252"));
        flow.set(Map.of(
                        "Character Set", "windows-1252",
                        "Separator", ";",
                        "Lines Before Header", "1",
                        "Decimal Separator", ",",
                        "Thousands Separator", ".",
                        "Text Date Patterns", "DD.MM.YYYY"))
                .run();

        assertHolds(
                new TextTable(
                        List.of("name", "amount", "day"),
                        List.of(List.of("Åsa", "1234.5", "2026-07-07"), List.of("Bo", "-2.25", "2026-12-31"))),
                folder.resolve("out/a.qvd"));
    }

    @Test
    void aCsvThatWouldBeMisreadFailsWithItsCauseAndReplacesNothing() throws IOException {
        Flow flow = conversion("csv-to-qvd", "in", "out");
        write("in/a.csv", CLEAN);
        flow.run();
        byte[] earlier = Files.readAllBytes(folder.resolve("out/a.qvd"));

        Map<String, String> causes = Map.of(
                "id;amount\n1;2,50\n", "Set Separator to ;",
                "Sales\nid,amount\n1,2\n", "Lines Before Header",
                "id,amount\n1,\"2,50\"\n", "Decimal Separator",
                "id,day\n1,01/02/2026\n", "Text Date Patterns",
                "id,name\n1,Ann\n2,\"Bo", "never closed");
        for (String csv : causes.keySet()) {
            write("in/a.csv", csv);
            flow.trigger();
            assertThat(flow.awaitProblem()).contains("a.csv", causes.get(csv));
        }
        assertThat(folder.resolve("out/a.qvd")).hasBinaryContent(earlier);
    }

    @Test
    void aResultThatCannotBeStoredIsRetried() throws IOException {
        Flow flow = conversion("csv-to-qvd", "in", "out");
        write("in/a.csv", CLEAN);
        write("out", "A file where the folder should be");
        flow.trigger();
        assertThat(flow.awaitProblem()).contains("a.qvd was not changed", "is in the way");

        Files.delete(folder.resolve("out"));
        flow.await(1);
        assertThat(Tables.rows(folder.resolve("out/a.qvd"))).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void bothWaysThroughAFirstRunChangesAndAnIdleRun(String format) throws IOException {
        Flow source = conversion("csv-to-qvd", "in", "source");
        write("in/a.csv", CLEAN);
        write("in/b.csv", CLEAN.replace("Åsa", "Bo"));
        source.trigger();
        source.await(2);
        source.close();

        List<Flow> flows =
                List.of(conversion("qvd-to-" + format, "qvd", format), conversion(format + "-to-qvd", format, "back"));
        Path input = folder.resolve("qvd/Orders.qvd");
        Path result = folder.resolve("back/Orders.qvd");
        long modified = 2_000_000;
        for (String version : List.of("source/a.qvd", "source/b.qvd")) {
            // The second version has the older time, as a restored file has.
            Files.write(input, Files.readAllBytes(folder.resolve(version)));
            Files.setLastModifiedTime(input, FileTime.fromMillis(modified /= 2));
            flows.forEach(Flow::run);
            assertHolds(TextTable.of(input), result);
        }

        FileTime written = Files.getLastModifiedTime(result);
        flows.forEach(Flow::runIdle);
        assertThat(Files.getLastModifiedTime(result)).isEqualTo(written);
    }

    private void write(String file, String content) throws IOException {
        Files.writeString(folder.resolve(file), content);
    }
}
