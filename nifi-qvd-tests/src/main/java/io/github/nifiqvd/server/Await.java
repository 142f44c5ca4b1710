package io.github.nifiqvd.server;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Polling, since NiFi does nearly everything in the background. */
public final class Await {
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("qvd.patience", 180));
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);

    private Await() {}

    public static void until(String expectation, BooleanSupplier condition) {
        until(() -> expectation, condition);
    }

    public static void until(Supplier<String> expectation, BooleanSupplier condition) {
        poll(expectation, condition, LONGEST_PAUSE);
    }

    /** For a state that lasts only a moment. */
    public static void closely(String expectation, BooleanSupplier condition) {
        poll(() -> expectation, condition, Duration.ZERO);
    }

    private static void poll(Supplier<String> expectation, BooleanSupplier condition, Duration longestPause) {
        Instant start = Instant.now();
        while (!condition.getAsBoolean()) {
            Duration waited = Duration.between(start, Instant.now());
            if (waited.compareTo(PATIENCE) > 0) {
                throw new IllegalStateException("Gave up waiting until " + expectation.get());
            }
            LockSupport.parkNanos(Math.min(waited.toNanos() / 10, longestPause.toNanos()));
        }
    }
}
