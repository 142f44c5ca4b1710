package io.github.nifiqvd.flows;

import static io.github.nifiqvd.flows.FlowTestBase.assertHolds;
import static io.github.nifiqvd.flows.LoadTestBase.isBeingWritten;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.demo.OrdersDatabase;
import io.github.nifiqvd.server.Await;
import io.github.nifiqvd.server.Flow;
import io.github.nifiqvd.server.NiFiServer;
import io.github.nifiqvd.server.Outcome;
import io.github.nifiqvd.server.Project;
import io.github.nifiqvd.templates.TableListFlow;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.curator.test.TestingServer;
import org.junit.jupiter.api.Test;

/** Run by {@code .ci/cluster}, and named so that an ordinary build does not. */
class ClusterCheck {
    private static final List<String> TABLES =
            IntStream.rangeClosed(1, 8).mapToObj(number -> "orders" + number).toList();

    private Path shared;

    @Test
    void twoNodesLoadAListOfTablesAlsoWhenThePrimaryDiesMidRun() throws Exception {
        assertThat(NetworkInterface.networkInterfaces())
                .as("A cluster's ports listen on every interface. Run .ci/cluster")
                .allSatisfy(network ->
                        assertThat(network.isLoopback() || !network.isUp()).isTrue());
        Path home = Project.emptyFolder("cluster");
        shared = Files.createDirectory(home.resolve("shared"));
        try (TestingServer zooKeeper = new TestingServer();
                OrdersDatabase database = new OrdersDatabase(20_000);
                NiFiServer first = node(home.resolve("first"), zooKeeper);
                NiFiServer second = node(home.resolve("second"), zooKeeper)) {
            first.launch();
            second.launch();
            first.awaitStarted();
            second.awaitStarted();
            awaitConnected(first);
            NiFiServer primary = isPrimary(first) ? first : second;
            NiFiServer survivor = primary == first ? second : first;
            for (String table : TABLES) {
                database.execute("CREATE VIEW %s AS SELECT orders.*, '%1$s' AS origin FROM orders".formatted(table));
            }

            Flow flow = Flow.importDefinition(survivor, "table-list", TableListFlow.json())
                    .set(database.parameters())
                    .set(Map.of(
                            "Tables",
                            String.join("\n", TABLES),
                            "Table",
                            "${table}",
                            "QVD Path",
                            shared + "/${table}.qvd"));
            assertRunOnBothNodes(flow, database);

            database.updateOrders("status = 'paid'", "MOD(id, 2) = 0");
            database.addOrders(5000);
            flow.trigger();
            Await.closely("a merge writes", () -> isBeingWritten(shared));
            primary.kill();
            assertThat(TABLES).as("some tables are still to be loaded").anyMatch(table -> rowCount(table) == 20_000);

            // The new primary node starts a run of its own, which covers the tables that were queued on the dead one.
            Await.until(
                    "the survivor has loaded every table",
                    () -> TABLES.stream().allMatch(table -> rowCount(table) == 25_000));
            assertLoaded(database);

            // The returning node replays its stale change sets, which must not undo these changes.
            database.updateOrders("status = 'shipped'", "MOD(id, 4) = 0");
            primary.start();
            awaitConnected(survivor);
            flow.settle();
            assertRunOnBothNodes(flow, database);
            assertThat(isBeingWritten(shared)).isFalse();
        }
    }

    private void assertRunOnBothNodes(Flow flow, OrdersDatabase database) throws SQLException {
        flow.trigger();
        List<Outcome> outcomes = flow.await(TABLES.size());
        flow.awaitRest();
        assertThat(outcomes.stream().map(Outcome::node).distinct()).hasSize(2);
        assertLoaded(database);
    }

    private void assertLoaded(OrdersDatabase database) throws SQLException {
        for (String table : TABLES) {
            assertHolds(database.query("SELECT * FROM " + table), shared.resolve(table + ".qvd"));
        }
    }

    private long rowCount(String table) {
        try (InputStream in = Files.newInputStream(shared.resolve(table + ".qvd"))) {
            return QvdReader.readHeader(in).rowCount();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static NiFiServer node(Path home, TestingServer zooKeeper) throws IOException {
        return new NiFiServer(
                home,
                Map.of(
                        "nifi.cluster.is.node", "true",
                        "nifi.cluster.node.address", "127.0.0.1",
                        "nifi.cluster.node.protocol.port", String.valueOf(NiFiServer.freePort()),
                        "nifi.cluster.load.balance.host", "127.0.0.1",
                        "nifi.cluster.load.balance.port", String.valueOf(NiFiServer.freePort()),
                        "nifi.cluster.flow.election.max.candidates", "2",
                        "nifi.cluster.protocol.heartbeat.interval", "2 sec",
                        "nifi.state.management.provider.cluster", "cluster-provider",
                        "nifi.zookeeper.connect.string", zooKeeper.getConnectString(),
                        "nifi.sensitive.props.key", "one key for both test nodes"));
    }

    private static void awaitConnected(NiFiServer node) {
        Await.until("both nodes are connected, one of them primary", () -> {
            try {
                List<JsonNode> members = members(node);
                return members.stream()
                                        .filter(member ->
                                                member.path("status").asText().equals("CONNECTED"))
                                        .count()
                                == 2
                        && members.stream().anyMatch(ClusterCheck::isPrimary);
            } catch (IllegalStateException _) {
                // An election is under way.
                return false;
            }
        });
    }

    private static boolean isPrimary(NiFiServer node) {
        return members(node).stream()
                .anyMatch(member -> isPrimary(member)
                        && member.path("apiPort").asInt() == node.address().getPort());
    }

    private static boolean isPrimary(JsonNode member) {
        return member.path("roles").toString().contains("Primary Node");
    }

    private static List<JsonNode> members(NiFiServer node) {
        return node.rest()
                .get("controller/cluster")
                .at("/cluster/nodes")
                .valueStream()
                .toList();
    }
}
