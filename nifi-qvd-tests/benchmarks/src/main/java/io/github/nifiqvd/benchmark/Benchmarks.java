package io.github.nifiqvd.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Runs each chosen job in turn with its peer, so that a busy minute slows both, and prints a table. */
public final class Benchmarks {
    /** Long trials vary little, so they are repeated less. */
    private static final Duration ENOUGH = Duration.ofSeconds(30);

    private static final int FEWEST_RUNS = 3;

    private Benchmarks() {}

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
        System.out.println("| Job | Seconds | Fastest | Peak MB | Peer | Seconds | Fastest | Peak MB | Ratio | Goal |\n"
                + "|---|--:|--:|--:|---|--:|--:|--:|--:|--:|");
        for (Catalogue.Job job : jobs) {
            report(job, options);
        }
    }

    private static void report(Catalogue.Job job, List<String> options) throws IOException, InterruptedException {
        boolean alone = Boolean.getBoolean("alone");
        List<Contestant> contestants = new ArrayList<>();
        for (String trial : alone ? List.of(job.name()) : List.of(job.name(), job.peer())) {
            if (!trial.startsWith("nifi-")) {
                // Inputs are made by a JVM of their own, so that they count toward nobody's memory.
                new Contestant(trial, options).finish();
            }
            contestants.add(new Contestant(trial, options));
            contestants.getLast().warmUp();
        }
        takeTurns(contestants);
        StringBuilder line = new StringBuilder("|");
        for (Contestant each : contestants) {
            line.append(String.format(
                    Locale.ROOT,
                    " %s | %.2f | %.2f | %d |",
                    each,
                    each.medianSeconds(),
                    each.fastestSeconds(),
                    each.finish()));
        }
        double ratio =
                contestants.getLast().medianSeconds() / contestants.getFirst().medianSeconds();
        String goal = job.goal() > 0 ? job.goal() + "x" : "";
        System.out.println(line + (alone ? " | | | | | |" : String.format(Locale.ROOT, " %.1fx | %s |", ratio, goal)));
    }

    private static void takeTurns(List<Contestant> contestants) throws IOException {
        for (int run = 0; run < Integer.getInteger("runs", 15); run++) {
            if (run >= FEWEST_RUNS
                    && contestants.stream().anyMatch(each -> each.total().compareTo(ENOUGH) > 0)) {
                return;
            }
            for (Contestant each : contestants) {
                each.run();
            }
        }
    }
}
