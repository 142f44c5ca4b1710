package io.github.nifiqvd.benchmark;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs one trial in a JVM of its own, and prints its median and shortest times and its peak memory. */
public final class TrialRunner {
    static final String RESULT = "result ";

    private static final int RUNS = Integer.getInteger("runs", 15);
    private static final Duration WARM = Duration.ofSeconds(4);

    /** A long trial varies little, so it is repeated less. */
    private static final Duration ENOUGH = Duration.ofSeconds(12);

    private TrialRunner() {}

    public static void main(String[] arguments) throws Exception {
        Trial trial = new Catalogue().trial(arguments[0]);
        if (Boolean.getBoolean("prepare")) {
            System.exit(0);
        }
        Stopwatch warmUp = new Stopwatch();
        for (int run = 0; run < RUNS && warmUp.nanos() < WARM.toNanos(); run++) {
            trial.run(warmUp);
        }
        LongArrayList nanos = new LongArrayList();
        while (nanos.size() < RUNS && nanos.longStream().sum() < ENOUGH.toNanos()) {
            Stopwatch stopwatch = new Stopwatch();
            trial.run(stopwatch);
            nanos.add(stopwatch.nanos());
        }
        nanos.sort(null);
        long median = (nanos.getLong(nanos.size() / 2) + nanos.getLong((nanos.size() - 1) / 2)) / 2;
        long peak = peakMegabytes();
        if (!Boolean.getBoolean("unchecked")) {
            trial.check();
        }
        System.out.println(RESULT + median + " " + nanos.getLong(0) + " " + peak);
        System.exit(0);
    }

    /** The process's peak, with native memory and mapped scratch pages, where Linux tells it. Else the heap's. */
    private static long peakMegabytes() throws IOException {
        Path status = Path.of("/proc/self/status");
        Matcher peak =
                Pattern.compile("VmHWM:\\s*(\\d+)").matcher(Files.exists(status) ? Files.readString(status) : "");
        return peak.find()
                ? Long.parseLong(peak.group(1)) >> 10
                : ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getCommitted() >> 20;
    }
}
