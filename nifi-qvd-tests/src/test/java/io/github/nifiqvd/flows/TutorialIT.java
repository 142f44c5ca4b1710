package io.github.nifiqvd.flows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.demo.OrdersDatabase;
import io.github.nifiqvd.server.Flow;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Follows {@code docs/tutorial.md}, with its own SQL, on the PostgreSQL that {@code .ci/databases} starts. */
@EnabledIfSystemProperty(named = "qvd.postgresql", matches = ".+")
class TutorialIT extends FlowTestBase {
    @Test
    void theTutorialDoesWhatItSays() throws Exception {
        List<String> scripts = Pattern.compile("(?s)```sql\\R(.*?)```")
                .matcher(Files.readString(Path.of("../docs/tutorial.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        String url = System.getProperty("qvd.postgresql") + "?currentSchema=tutorial";
        String password = System.getProperty("qvd.database.password");
        Path qvd = folder.resolve("qvd/Orders.qvd");
        try (Connection connection = DriverManager.getConnection(url, "qvd", password);
                Statement database = connection.createStatement()) {
            // A session takes its zone from the JVM, and the tutorial's reader has the same one as NiFi.
            database.execute(
                    "DROP SCHEMA IF EXISTS tutorial CASCADE; CREATE SCHEMA tutorial; SET TIME ZONE 'Europe/Berlin'");
            database.execute(scripts.getFirst());
            Flow flow = template("incremental-insert-update")
                    .set(OrdersDatabase.parameters(url, "qvd", password))
                    .set(Map.of(
                            "Table",
                            "orders",
                            "Key Fields",
                            "id",
                            "Watermark Column",
                            "modified",
                            "QVD Path",
                            qvd.toString()));
            runInto(qvd, flow);
            assertThat(qvd).content(ISO_8859_1).containsPattern("LastChecked_\\d{14}");
            byte[] copy = Files.readAllBytes(qvd);

            database.execute(scripts.getLast());
            assertThat(runInto(qvd, flow).mergeSummary()).isEqualTo("1 inserted, 1 updated, 0 deleted, 3 in all");
            assertThat(runInto(qvd, flow).mergeSummary()).isEqualTo("unchanged");
            List<List<Object>> rows = Tables.rows(qvd);
            assertThat(rows)
                    .map(row -> row.get(0) + " " + row.get(1))
                    .containsExactlyInAnyOrder("1 shipped", "2 open", "3 open");

            Files.write(qvd, copy);
            runInto(qvd, flow);
            assertThat(Tables.rows(qvd)).containsExactlyInAnyOrderElementsOf(rows);

            Files.delete(qvd);
            runInto(qvd, flow);
            assertThat(Tables.rows(qvd)).containsExactlyInAnyOrderElementsOf(rows);
        }
    }
}
