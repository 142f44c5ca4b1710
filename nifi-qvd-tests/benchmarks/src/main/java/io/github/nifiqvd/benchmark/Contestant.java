package io.github.nifiqvd.benchmark;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A trial in a JVM of its own with a 512 MB heap, which runs it when asked. */
final class Contestant {
    private static final Duration WARM = Duration.ofSeconds(4);

    private final String trial;
    private final Process process;
    private final LongArrayList nanos = new LongArrayList();

    Contestant(String trial, List<String> options) throws IOException {
        this.trial = trial;
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-Duser.timezone=UTC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "--enable-native-access=ALL-UNNAMED"));
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), TrialRunner.class.getName(), trial));
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    void warmUp() throws IOException {
        while (total().compareTo(WARM) < 0) {
            run();
        }
        nanos.clear();
    }

    void run() throws IOException {
        process.outputWriter().newLine();
        process.outputWriter().flush();
        nanos.add(nextResult());
    }

    Duration total() {
        return Duration.ofNanos(nanos.longStream().sum());
    }

    /** Has the last output checked, and returns the JVM's peak memory in megabytes. */
    long finish() throws IOException, InterruptedException {
        process.outputWriter().close();
        long megabytes = nextResult();
        process.waitFor();
        return megabytes;
    }

    double medianSeconds() {
        nanos.sort(null);
        return (nanos.getLong(nanos.size() / 2) + nanos.getLong((nanos.size() - 1) / 2)) / 2e9;
    }

    double fastestSeconds() {
        return nanos.longStream().min().orElseThrow() / 1e9;
    }

    @Override
    public String toString() {
        return trial;
    }

    private long nextResult() throws IOException {
        StringBuilder output = new StringBuilder();
        for (String line; (line = process.inputReader().readLine()) != null; ) {
            if (line.startsWith(TrialRunner.RESULT)) {
                return Long.parseLong(line.substring(TrialRunner.RESULT.length()));
            }
            output.append('\n').append(line);
        }
        throw new IllegalStateException(trial + " failed:" + output);
    }
}
