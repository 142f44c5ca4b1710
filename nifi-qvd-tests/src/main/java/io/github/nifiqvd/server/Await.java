package io.github.nifiqvd.server;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Polling, since NiFi does nearly everything in the background. */
public final class Await {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);

    private Await() {}

    public static void until(String expectation, BooleanSupplier condition) {
        until(() -> expectation, condition);
    }

    public static void until(Supplier<String> expectation, BooleanSupplier condition) {
        Instant start = Instant.now();
        while (!condition.getAsBoolean()) {
            Duration waited = Duration.between(start, Instant.now());
            if (waited.compareTo(PATIENCE) > 0) {
                throw new IllegalStateException("Gave up waiting until " + expectation.get());
            }
            LockSupport.parkNanos(Math.min(waited.toNanos() / 10, LONGEST_PAUSE.toNanos()));
        }
    }
}
