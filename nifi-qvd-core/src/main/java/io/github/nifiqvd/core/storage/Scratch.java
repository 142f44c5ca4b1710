package io.github.nifiqvd.core.storage;

import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The working memory of one job. All jobs of the JVM share a third of the heap, and what does not fit goes to a file.
 * NiFi does not close every reader, so both are also given back when the job becomes unreachable.
 */
public final class Scratch implements AutoCloseable {
    private static final long BUDGET = Runtime.getRuntime().maxMemory() / 3;
    private static final long SMALL_JOB = 8 << 20;
    private static final AtomicLong RESERVED_BY_ALL = new AtomicLong();
    private static final Cleaner CLEANER = Cleaner.create();

    private final AtomicLong reserved = new AtomicLong();
    private final ScratchFile file;
    private final Cleaner.Cleanable cleanable;

    /** Null stands for the JVM's temporary folder. */
    public Scratch(@Nullable Path folder) {
        file = new ScratchFile(folder == null ? Path.of(System.getProperty("java.io.tmpdir")) : folder);
        cleanable = CLEANER.register(this, new Release(reserved, file));
    }

    /** Whether the job may keep this many more bytes on the heap, until it releases them or is closed. */
    public boolean reserve(long bytes) {
        return reserve(bytes, reserved.get() + bytes <= SMALL_JOB ? BUDGET : BUDGET / 8 * 7);
    }

    public void release(long bytes) {
        reserved.addAndGet(-bytes);
        RESERVED_BY_ALL.addAndGet(-bytes);
    }

    /** Data that is read in order loses little on disk, so it leaves most of the budget to tables and indexes. */
    boolean reserveForBulk(long bytes) {
        return reserve(bytes, reserved.get() + bytes <= SMALL_JOB ? BUDGET : BUDGET / 3);
    }

    ScratchFile file() {
        return file;
    }

    private boolean reserve(long bytes, long ceiling) {
        if (RESERVED_BY_ALL.addAndGet(bytes) > ceiling) {
            RESERVED_BY_ALL.addAndGet(-bytes);
            return false;
        }
        reserved.addAndGet(bytes);
        return true;
    }

    @Override
    public void close() {
        cleanable.clean();
    }

    private record Release(AtomicLong reserved, ScratchFile file) implements Runnable {
        @Override
        public void run() {
            RESERVED_BY_ALL.addAndGet(-reserved.getAndSet(0));
            file.close();
        }
    }
}
