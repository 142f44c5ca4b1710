package io.github.nifiqvd.benchmark;

import java.time.Duration;

/** Counts only the stretches of a trial that are the job's own work. */
final class Stopwatch {
    private long nanos;

    @FunctionalInterface
    interface Work {
        void run() throws Exception;
    }

    void time(Work work) throws Exception {
        long start = System.nanoTime();
        work.run();
        nanos += System.nanoTime() - start;
    }

    void add(Duration duration) {
        nanos += duration.toNanos();
    }

    long nanos() {
        return nanos;
    }
}
