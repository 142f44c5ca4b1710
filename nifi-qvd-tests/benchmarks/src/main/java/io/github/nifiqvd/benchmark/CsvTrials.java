package io.github.nifiqvd.benchmark;

import io.github.nifiqvd.services.StrictCsvReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.csv.CSVRecordSetWriter;
import org.apache.nifi.processors.standard.ConvertRecord;

/** The orders through ConvertRecord, set up as in the CSV templates, or with NiFi's own CSV and Avro services. */
final class CsvTrials {
    private CsvTrials() {}

    static Trial to(Format format) throws Exception {
        Path input = Inputs.records(Shape.ORDERS, Content.TABLE, format);
        Path output = Inputs.output("from-" + format.extension() + ".csv");
        ProcessorRun convert = toCsv(format);
        return Trials.of(stopwatch -> convert.run(input, output, stopwatch), () -> {
            try (Stream<String> lines = Files.lines(output)) {
                requireAllRows(lines.count() - 1);
            }
        });
    }

    /** The peer leaves every cell as text, while we find the numbers and dates. */
    static Trial from(Format format) throws Exception {
        Path input = Inputs.file(
                "ORDERS-TABLE.csv",
                file -> toCsv(Format.QVD)
                        .run(Inputs.records(Shape.ORDERS, Content.TABLE, Format.QVD), file, new Stopwatch()));
        Path output = Inputs.output("from-csv." + format.extension());
        ProcessorRun convert = convertRecord();
        boolean ours = format.equals(Format.QVD);
        if (ours) {
            Format.enable(convert.runner(), "reader", new StrictCsvReader(), Map.of());
            new Format("qvd", Map.of(), Map.of("Interpret Text", "true", "Unmatched Text", "Fail"))
                    .writers(convert.runner());
        } else {
            Format.enable(
                    convert.runner(),
                    "reader",
                    new CSVReader(),
                    Map.of("schema-access-strategy", "csv-header-derived"));
            format.writers(convert.runner());
        }
        return Trials.of(stopwatch -> convert.run(input, output, stopwatch), () -> {
            if (ours) {
                format.checksum(output).require(Checksum.of(Content.TABLE.rows(Shape.ORDERS)));
            } else {
                requireAllRows(format.checksum(output).rows());
            }
        });
    }

    private static ProcessorRun toCsv(Format format) throws Exception {
        ProcessorRun convert = convertRecord();
        (format.equals(Format.QVD) ? format.reading("All Fields Are Strings", "true") : format)
                .readers(convert.runner());
        Format.enable(convert.runner(), "writer", new CSVRecordSetWriter(), Map.of());
        return convert;
    }

    private static ProcessorRun convertRecord() {
        return new ProcessorRun(new ConvertRecord(), Map.of("Record Reader", "reader", "Record Writer", "writer"));
    }

    private static void requireAllRows(long rows) {
        new Checksum(rows, 0).require(new Checksum(Shape.ORDERS.rows(), 0));
    }
}
