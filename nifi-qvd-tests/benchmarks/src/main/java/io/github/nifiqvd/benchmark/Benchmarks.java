package io.github.nifiqvd.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the chosen jobs and their peers one after the other, each in a 512 MB heap, and prints a table. */
public final class Benchmarks {
    private final List<String> options;
    private final Map<String, Result> results = new HashMap<>();

    private record Result(double seconds, double fastest, long megabytes) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.2f | %.2f | %d", seconds, fastest, megabytes);
        }
    }

    private Benchmarks(List<String> options) {
        this.options = options;
    }

    public static void main(String[] arguments) throws Exception {
        List<String> options = Stream.of(arguments)
                .filter(argument -> argument.startsWith("-"))
                .toList();
        List<String> named = Stream.of(arguments)
                .filter(argument -> !argument.startsWith("-"))
                .toList();
        List<String> chosen = named.isEmpty() ? List.of("headline") : named;
        options.stream()
                .filter(option -> option.matches("-D.+=.*"))
                .map(option -> option.substring(2).split("=", 2))
                .forEach(pair -> System.setProperty(pair[0], pair[1]));
        List<Catalogue.Job> all = new Catalogue().jobs();
        List<Catalogue.Job> jobs = all.stream()
                .filter(job -> chosen.contains(job.name()) || chosen.contains(job.goal() > 0 ? "headline" : "wide"))
                .toList();
        if (jobs.isEmpty()) {
            System.err.println("Choose headline, wide, or from "
                    + all.stream().map(Catalogue.Job::name).toList());
            System.exit(2);
        }
        Benchmarks benchmarks = new Benchmarks(options);
        System.out.println("| Job | Seconds | Fastest | Peak MB | Peer | Seconds | Fastest | Peak MB | Ratio | Goal |\n"
                + "|---|--:|--:|--:|---|--:|--:|--:|--:|--:|");
        for (Catalogue.Job job : jobs) {
            benchmarks.report(job);
        }
    }

    private void report(Catalogue.Job job) throws IOException, InterruptedException {
        Result ours = result(job.name());
        System.out.printf(Locale.ROOT, "| %s | %s |", job.name(), ours);
        if (Boolean.getBoolean("alone")) {
            System.out.println(" | | | | | |");
            return;
        }
        Result peer = result(job.peer());
        System.out.printf(
                Locale.ROOT,
                " %s | %s | %.1fx | %s |%n",
                job.peer(),
                peer,
                peer.seconds() / ours.seconds(),
                job.goal() > 0 ? job.goal() + "x" : "");
    }

    /** Inputs are made by a JVM of their own, so that they count toward nobody's memory. */
    private Result result(String trial) throws IOException, InterruptedException {
        Result known = results.get(trial);
        if (known == null) {
            if (!trial.startsWith("nifi-")) {
                launch(trial, "-Dprepare=true");
            }
            String[] figures = launch(trial, "-Dprepare=false")
                    .substring(TrialRunner.RESULT.length())
                    .split(" ", 3);
            known = new Result(
                    Long.parseLong(figures[0]) / 1e9, Long.parseLong(figures[1]) / 1e9, Long.parseLong(figures[2]));
            results.put(trial, known);
        }
        return known;
    }

    private String launch(String trial, String mode) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-Duser.timezone=UTC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "--enable-native-access=ALL-UNNAMED",
                mode));
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), TrialRunner.class.getName(), trial));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        List<String> lines = process.inputReader().lines().toList();
        if (process.waitFor() != 0) {
            throw new IllegalStateException(trial + " failed:\n" + String.join("\n", lines));
        }
        return lines.stream()
                .filter(line -> line.startsWith(TrialRunner.RESULT))
                .findFirst()
                .orElse("");
    }
}
