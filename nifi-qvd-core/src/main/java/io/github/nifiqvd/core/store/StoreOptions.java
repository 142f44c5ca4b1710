package io.github.nifiqvd.core.store;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import java.time.Duration;

/**
 * How a merge uses the machine.
 *
 * @param scratch must stay open until the merge is committed
 */
public record StoreOptions(Scratch scratch, Workers workers, int backupsToKeep, Duration lockTimeout) {
    public static final Duration DEFAULT_LOCK_TIMEOUT = Duration.ofSeconds(30);

    public static StoreOptions of(Scratch scratch) {
        return new StoreOptions(scratch, Workers.ONE, 0, DEFAULT_LOCK_TIMEOUT);
    }
}
