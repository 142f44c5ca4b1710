package io.github.nifiqvd.flows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.demo.TextTable;
import io.github.nifiqvd.server.Await;
import io.github.nifiqvd.server.Flow;
import io.github.nifiqvd.server.NiFiServer;
import io.github.nifiqvd.server.Outcome;
import java.io.File;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** What an operator meets: failures, crashes, another engine and exported flows. */
class OperationsIT extends LoadTestBase {
    private static final int LARGE_CHANGE = 60_000;

    @Test
    void aFailureWaitsInAQueueAndTheNextRunCatchesUp() throws Exception {
        Flow flow = load("incremental-insert-update-delete", BY_KEY_AND_TIME)
                .set(Map.of("Live Keys Query", "SELECT id FROM orders WHERE status <> 'lost'"));
        runInto(qvd, flow);
        TextTable before = database.orders();

        database.execute("UPDATE orders SET status = 'lost' WHERE id > 100");
        database.addOrders(5);
        flow.trigger();
        assertThat(flow.awaitProblem()).contains("Orders.qvd was not changed", "Max Deleted Percent");
        Await.until("the failure is queued", () -> flow.queued() == 1);
        assertHolds(before, qvd);

        database.execute("UPDATE orders SET status = 'open'");
        flow.run();
        assertHolds(database.orders(), qvd);
        assertThat(flow.queued()).isOne();
    }

    @Test
    void thePasswordReachesNoExportAttributeOrLog() throws Exception {
        String password = database.parameters().get("Database Password");
        Flow flow = load("incremental-insert-update", BY_KEY_AND_TIME);
        Outcome outcome = runInto(qvd, flow);
        flow.set(Map.of("Table", "no_such_table")).trigger();

        assertThat(flow.awaitProblem()).containsIgnoringCase("no_such_table").doesNotContain(password);
        assertThat(flow.export())
                .contains("#{Database Password}", "no_such_table")
                .doesNotContain(password);
        assertThat(outcome.attributes().toString()).doesNotContain(password);
        assertThat(qvd).content(ISO_8859_1).doesNotContain(password);
        assertThat(SharedNiFi.get().log()).content(ISO_8859_1).doesNotContain(password);
    }

    @Test
    void theStatelessEngineRunsATemplate() throws Exception {
        Flow flow = load("incremental-insert-update", BY_KEY_AND_TIME).stateless();
        assertThat(flow.export()).contains("\"executionEngine\":\"STATELESS\"");
        assertThat(runInto(qvd, flow).mergeSummary()).startsWith("1000 inserted");

        database.updateOrders("status = 'paid'", "id <= 10");
        assertThat(runInto(qvd, flow).mergeSummary()).startsWith("0 inserted, 10 updated");
        assertHolds(database.orders(), qvd);
    }

    /** With no key, nothing but the watermark and the overlap's comparison keeps a replayed row from doubling. */
    @Test
    void killingNiFiMidLoadLosesAndDoublesNothing() throws Exception {
        Flow flow = load("incremental-insert-only", Map.of("Watermark Column", "modified"));
        runInto(qvd, flow);
        File file = qvd.toFile();

        long sizeAtFirstKill = file.length();
        crashWhen(flow, () -> isBeingWritten(folder) || file.length() != sizeAtFirstKill);
        long sizeAtSecondKill = file.length();
        crashWhen(flow, () -> file.length() != sizeAtSecondKill);
    }

    private void crashWhen(Flow flow, BooleanSupplier moment) throws Exception {
        NiFiServer nifi = SharedNiFi.get();
        TextTable before = database.orders();
        database.addOrders(LARGE_CHANGE);
        TextTable after = database.orders();
        flow.trigger();
        Await.closely("the merge writes", moment);
        nifi.kill();

        assertHolds(TextTable.of(qvd).rows().size() == before.rows().size() ? before : after, qvd);
        nifi.start();
        flow.run();
        flow.awaitRest();
        assertHolds(after, qvd);
        assertThat(isBeingWritten(folder)).isFalse();
    }
}
