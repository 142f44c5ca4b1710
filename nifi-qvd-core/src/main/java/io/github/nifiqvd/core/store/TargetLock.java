package io.github.nifiqvd.core.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Keeps out other threads with a semaphore, and other JVMs with a lock on a file beside the target. The system drops
 * that lock when its holder dies. The file stays, since deleting it would let two holders in.
 */
final class TargetLock implements Closeable {
    private static final long POLL_MILLIS = 20;
    /** Closing any channel of a file drops the JVM's lock on it, so only one thread may even open it. */
    private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

    private final Semaphore turn;
    private final FileChannel channel;

    private TargetLock(Semaphore turn, FileChannel channel) {
        this.turn = turn;
        this.channel = channel;
    }

    /** The file may not exist yet, but its folder must. */
    static TargetLock acquire(Path file, Duration timeout) throws IOException {
        Path real = Files.exists(file)
                ? file.toRealPath()
                : Objects.requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName());
        Path lockFile = real.resolveSibling("." + real.getFileName() + ".lock");
        Semaphore turn = TURNS.computeIfAbsent(lockFile, _ -> new Semaphore(1, true));
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            if (!turn.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                throw busy(timeout);
            }
            try {
                return new TargetLock(turn, lock(lockFile, deadline, timeout));
            } catch (IOException | InterruptedException | RuntimeException e) {
                turn.release();
                throw e;
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new TargetBusyException("the wait for its lock was interrupted.");
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            turn.release();
        }
    }

    private static FileChannel lock(Path lockFile, long deadline, Duration timeout)
            throws IOException, InterruptedException {
        FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            while (!tryLock(channel)) {
                if (System.nanoTime() - deadline >= 0) {
                    throw busy(timeout);
                }
                Thread.sleep(POLL_MILLIS);
            }
            return channel;
        } catch (IOException | InterruptedException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException _) {
            // Another version of this bundle holds the lock in this JVM.
            return false;
        }
    }

    private static TargetBusyException busy(Duration timeout) {
        return new TargetBusyException("another merge has held its lock for " + timeout.toSeconds()
                + " seconds. Try again when that has finished.");
    }
}
