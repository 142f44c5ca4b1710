package io.github.nifiqvd.benchmark;

import io.github.nifiqvd.server.Flow;
import io.github.nifiqvd.server.NiFiServer;
import io.github.nifiqvd.server.Project;
import io.github.nifiqvd.templates.TimedFlows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** Jobs in a real NiFi with a 512 MB heap, timed by NiFi's own account of the processor's time. */
final class NiFiTrials {
    private NiFiTrials() {}

    /** CalculateRecordStats reads every record, and counts by one field. */
    static Trial read(Format format) throws Exception {
        Path input = Inputs.records(Shape.ORDERS, Content.TABLE, format);
        return trial(
                format,
                TimedFlows.read(input, format.equals(Format.QVD)),
                () -> {},
                "record.count",
                Shape.ORDERS.rows());
    }

    /** The writer gets its records from the Avro reader, whose time is part of both sides. */
    static Trial write(Format format) throws Exception {
        Path input = Inputs.records(Shape.ORDERS, Content.TABLE, Format.AVRO);
        return trial(
                format,
                TimedFlows.write(input, format.equals(Format.QVD)),
                () -> {},
                "record.count",
                Shape.ORDERS.rows());
    }

    static Trial upsert() throws Exception {
        Path table = Inputs.records(Shape.ORDERS, Content.TABLE, Format.QVD);
        Path target = Inputs.output("target.qvd");
        String flow = TimedFlows.upsert(Inputs.records(Shape.ORDERS, Content.CHANGES, Format.QVD), target);
        Trial merge = trial(
                Format.QVD, flow, () -> Inputs.restore(table, target), "qvd.merge.inserted", Shape.ORDERS.rows() / 200);
        return Trials.of(merge::run, () -> {
            merge.check();
            Format.QVD.checksum(target).require(Checksum.of(Content.MERGED.rows(Shape.ORDERS)));
        });
    }

    /** The server ends with this JVM. */
    private static Trial trial(Format side, String definition, Stopwatch.Work prepare, String attribute, int expected)
            throws IOException {
        NiFiServer server = new NiFiServer(Project.emptyFolder("benchmark-nifi-" + side.extension()), Map.of())
                .withJvmOptions("-Xmx512m");
        server.start();
        Flow flow = Flow.importDefinition(server, "benchmark", definition);
        long[] found = {0};
        return Trials.of(
                stopwatch -> {
                    prepare.run();
                    Duration before = flow.lastStepTime();
                    found[0] = Long.parseLong(flow.run().attributes().getOrDefault(attribute, "0"));
                    flow.stop();
                    stopwatch.add(flow.lastStepTime().minus(before));
                },
                () -> new Checksum(found[0], 0).require(new Checksum(expected, 0)));
    }
}
