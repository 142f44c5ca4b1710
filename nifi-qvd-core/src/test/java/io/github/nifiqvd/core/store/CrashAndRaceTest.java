package io.github.nifiqvd.core.store;

import static io.github.nifiqvd.core.Tables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.merge.Strategy;
import io.github.nifiqvd.core.storage.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code -Dqvd.kills=N} sets how often each kind of load is killed. */
class CrashAndRaceTest {
    private static final int KILLS = Integer.getInteger("qvd.kills", 4);

    @TempDir
    private Path folder;

    @ParameterizedTest
    @EnumSource
    void aKilledMergeLeavesWholeFilesAndTheNextRunConverges(Step load) throws Exception {
        Random random = new Random(load.ordinal());
        TargetFixture orders = load.fixture(folder);
        int midWrite = 0;
        int betweenRenames = 0;
        for (int kill = 0; kill < KILLS; kill++) {
            Process merging = start(load);
            try {
                for (int merge = 0; merge < 2; merge++) {
                    assertThat(merging.inputReader().readLine()).isEqualTo("committing");
                }
                // Mostly within the few milliseconds that writing and renaming take.
                LockSupport.parkNanos(random.nextLong(1_000_000L << random.nextInt(2, 7)));
                assertThat(merging.isAlive()).isTrue();
            } finally {
                merging.destroyForcibly().waitFor();
            }

            midWrite += orders.names().size() > orders.files().size() ? 1 : 0;
            orders.files().forEach(file -> assertThat(QvdLint.findings(file)).isEmpty());
            if (orders.target().state().consistent()) {
                assertMatchesWatermark(load, orders);
            } else {
                betweenRenames++;
            }
            load.run(orders.target(), () -> {});
            assertMatchesWatermark(load, orders);
            assertThat(orders.names()).hasSameSizeAs(orders.files());
        }
        System.out.printf(
                "%s: %d kills, %d while writing, %d between renames%n", load, KILLS, midWrite, betweenRenames);
    }

    @Test
    void eightThreadsAndASecondJvmLoseNoUpdateAndAReaderSeesWholeFiles() throws Exception {
        TargetFixture orders = Step.KEYLESS.fixture(folder);
        Process other = start(Step.KEYLESS);
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            assertThat(other.inputReader().readLine()).isEqualTo("committing");
            List<Future<?>> merges = IntStream.range(0, 32)
                    .<Future<?>>mapToObj(i -> threads.submit(() -> append(orders.target(), -1 - i)))
                    .toList();
            merges.getFirst().get();
            while (!merges.stream().allMatch(Future::isDone)) {
                assertThat(QvdLint.findings(orders.file())).isEmpty();
            }
            for (Future<?> merge : merges) {
                merge.get();
            }
            assertThat(other.isAlive()).isTrue();
        } finally {
            other.destroyForcibly().waitFor();
        }

        int theirs =
                Step.KEYLESS.source(Step.watermark(orders.target().state())).size();
        assertThat(orders.column(0))
                .hasSize(theirs + 32)
                .containsAll(IntStream.range(-32, 0).boxed().toList());
    }

    private static void append(Target target, int id) {
        try (Scratch scratch = new Scratch(null);
                LockedTarget locked = target.lock(StoreOptions.of(scratch))) {
            locked.plan(
                            Tables.table(scratch, "id,region,changed", row(id, "r", 0)),
                            MergeRules.builder(Strategy.APPEND).build())
                    .commit(UnaryOperator.identity());
        }
    }

    private static void assertMatchesWatermark(Step load, TargetFixture orders) {
        TargetState state = orders.target().state();
        assertThat(state.consistent()).isTrue();
        assertThat(sorted(orders.rows())).isEqualTo(sorted(load.source(Step.watermark(state))));
    }

    private static List<String> sorted(List<List<Object>> rows) {
        return rows.stream().map(Object::toString).sorted().toList();
    }

    private Process start(Step load) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Step.class.getName(),
                        load.name(),
                        folder.toString())
                .redirectErrorStream(true)
                .start();
    }
}
