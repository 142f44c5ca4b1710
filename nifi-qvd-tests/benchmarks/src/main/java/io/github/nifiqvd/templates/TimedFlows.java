package io.github.nifiqvd.templates;

import static io.github.nifiqvd.templates.Steps.qvdProcessor;
import static io.github.nifiqvd.templates.Steps.qvdService;
import static io.github.nifiqvd.templates.Steps.standardProcessor;

import java.io.IOException;
import java.nio.file.Path;

/** Flows that fetch one file for the processor that is to be timed. */
public final class TimedFlows {
    private TimedFlows() {}

    public static String read(Path file, boolean qvd) throws IOException {
        Component stats = standardProcessor("CalculateRecordStats", "Read")
                .with("record-stats-reader", qvd ? qvdService("QvdRecordReader") : avro("AvroReader"))
                .with("status", "/status");
        return flow(file, Step.of(stats, "success").failing("failure"));
    }

    public static String write(Path avroFile, boolean qvd) throws IOException {
        Component convert = standardProcessor("ConvertRecord", "Write")
                .with("Record Reader", avro("AvroReader"))
                .with("Record Writer", qvd ? qvdService("QvdRecordSetWriter") : avro("AvroRecordSetWriter"));
        return flow(avroFile, Step.of(convert, "success").failing("failure"));
    }

    public static String upsert(Path changes, Path target) throws IOException {
        return flow(
                changes,
                Load.mergeStep(qvdProcessor("MergeQvdIncremental", "Merge")
                        .with("QVD Path", literal(target))
                        .with("Key Fields", "id")));
    }

    private static Component avro(String type) {
        return new Component(Component.Bundle.RECORDS, "org.apache.nifi.avro." + type, type);
    }

    private static String flow(Path file, Step timed) throws IOException {
        return FlowDefinition.json(new Template(
                "benchmark",
                "Times its last processor.",
                Steps.schedule("1 day"),
                Step.of(standardProcessor("GenerateFlowFile", "Start"), "success"),
                Steps.fetch(standardProcessor("FetchFile", "Fetch").with("File to Fetch", literal(file))),
                timed));
    }

    private static String literal(Path path) {
        return path.toString().replace("%", "%%");
    }
}
