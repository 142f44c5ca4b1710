package io.github.nifiqvd.benchmark;

/** One side of a job. It is run several times in one JVM, and then its last output is checked. */
interface Trial {
    void run(Stopwatch stopwatch) throws Exception;

    void check() throws Exception;
}
