package io.github.nifiqvd.core.storage;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the parts of one job on at most so many threads, of which the caller's is one. */
public record Workers(int threads) {
    public static final Workers ONE = new Workers(1);

    private static final long CELLS_WORTH_A_THREAD = 100_000;

    /** Fewer workers for a table so small that starting threads would take longer than the job. */
    public Workers forCells(long cells) {
        return new Workers(Math.clamp(cells / CELLS_WORTH_A_THREAD, 1, threads));
    }

    /** The workers for use inside one of several parts. */
    public Workers shareOf(int parts) {
        return new Workers(Math.max(1, threads / Math.max(1, parts)));
    }

    /** Starts the heaviest parts first, so that the threads finish together. */
    public void forEach(int parts, IntToLongFunction weight, IntConsumer action) {
        int[] order = IntStream.range(0, parts).toArray();
        IntArrays.stableSort(order, (a, b) -> Long.compare(weight.applyAsLong(b), weight.applyAsLong(a)));
        forEach(parts, turn -> action.accept(order[turn]));
    }

    /** One thread's way to do a part in two steps, of which the second has to wait for all earlier parts. */
    @FunctionalInterface
    public interface Relay {
        Delivery prepare(int part) throws IOException;
    }

    @FunctionalInterface
    public interface Delivery {
        void run() throws IOException;
    }

    /** Prepares parts side by side, each thread in ascending order, and delivers them one at a time and in order. */
    public void inTurn(int parts, Supplier<Relay> relays) {
        List<CompletableFuture<Boolean>> mayDeliver = Stream.generate(CompletableFuture<Boolean>::new)
                .limit(parts + 1L)
                .toList();
        mayDeliver.getFirst().complete(true);
        AtomicInteger next = new AtomicInteger();
        forEach(Math.min(threads, parts), _ -> {
            Relay relay = relays.get();
            boolean delivered = true;
            for (int part; delivered && (part = next.getAndIncrement()) < parts; ) {
                delivered = false;
                try {
                    Delivery delivery = relay.prepare(part);
                    if (mayDeliver.get(part).join()) {
                        delivery.run();
                        delivered = true;
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                } finally {
                    mayDeliver.get(part + 1).complete(delivered);
                }
            }
        });
    }

    /** Starts the parts in order. Returns, or throws the first failure, only when no part is running any more. */
    public void forEach(int parts, IntConsumer action) {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Runnable work = () -> {
            try {
                for (int part = next.getAndIncrement(); part < parts; part = next.getAndIncrement()) {
                    action.accept(part);
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
                next.set(parts);
            }
        };
        int others = Math.min(threads, parts) - 1;
        if (others > 0) {
            try (ExecutorService pool = Executors.newThreadPerTaskExecutor(
                    Thread.ofPlatform().name("QVD worker").daemon().factory())) {
                for (int i = 0; i < others; i++) {
                    pool.execute(work);
                }
                work.run();
            }
        } else {
            work.run();
        }
        if (failure.get() instanceof RuntimeException e) {
            throw e;
        }
        if (failure.get() instanceof Error e) {
            throw e;
        }
    }
}
