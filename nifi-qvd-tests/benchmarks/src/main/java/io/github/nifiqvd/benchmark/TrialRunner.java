package io.github.nifiqvd.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a trial once for each line of input and prints its time. At the end it checks it and prints its peak memory. */
public final class TrialRunner {
    static final String RESULT = "result ";

    private TrialRunner() {}

    public static void main(String[] arguments) throws Exception {
        Trial trial = new Catalogue().trial(arguments[0]);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        boolean ran = false;
        for (; requests.readLine() != null; ran = true) {
            Stopwatch stopwatch = new Stopwatch();
            trial.run(stopwatch);
            System.out.println(RESULT + stopwatch.nanos());
        }
        long peak = peakMegabytes();
        if (ran) {
            trial.check();
        }
        System.out.println(RESULT + peak);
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
