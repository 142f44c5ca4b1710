package io.github.nifiqvd.core.store;

import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.core.merge.Strategy.UPSERT;
import static io.github.nifiqvd.core.store.TargetFixture.keyed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.merge.Coverage;
import io.github.nifiqvd.core.merge.Segmentation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SegmentsTest {
    @TempDir
    private Path folder;

    private TargetFixture orders;
    private Path january;

    @BeforeEach
    void storeThreeSegments() {
        orders = new TargetFixture(folder, "Orders_*.qvd", new Segmentation("day", Segmentation.By.MONTH))
                .holding("id,day", row(1, "2024-01-05"), row(2, "2024-02-29"), row(3, null));
        january = folder.resolve("Orders_2024-01.qvd");
    }

    @Test
    void rewritesOnlyTheSegmentsThatARowLeavesAndJoins() throws IOException {
        byte[] untouched = Files.readAllBytes(january);

        orders.merge(keyed(UPSERT, "id"), "id,day", row(1, "2024-01-05"), row(2, "2024-03-01"));

        assertThat(orders.names())
                .containsExactly("Orders_2024-01.qvd", "Orders_2024-02.qvd", "Orders_2024-03.qvd", "Orders_NULL.qvd");
        assertThat(january).hasBinaryContent(untouched);
        assertThat(orders.column(0)).containsExactly(1, 2, 3);
        assertThat(orders.target().state().consistent()).isTrue();
    }

    @Test
    void aNewFieldReachesEverySegment() {
        orders.merge(keyed(UPSERT, "id"), "id,day,n", row(3, null, 30));

        assertThat(orders.column(2)).containsExactly(null, null, 30);
    }

    @Test
    void noticesARestoredSegmentUntilAFullRead() throws IOException {
        byte[] backup = Files.readAllBytes(january);
        orders.merge(keyed(UPSERT, "id"), "id,day", row(1, "2024-01-06"));
        orders.merge(keyed(UPSERT, "id"), "id,day", row(4, null));
        Files.write(january, backup);
        assertThat(orders.target().state().consistent()).isFalse();

        orders.merge(keyed(UPSERT, "id"), "id,day", row(5, null));
        assertThat(orders.target().state().consistent()).isFalse();

        orders.merge(keyed(UPSERT, "id").coverage(Coverage.FULL), "id,day", row(1, "2024-01-06"));
        assertThat(orders.target().state().consistent()).isTrue();
    }

    @Test
    void noticesAnyDeletedSegment() throws IOException {
        for (Path segment : orders.files()) {
            Path away = Files.move(segment, folder.resolve("away"));
            assertThat(orders.target().state().consistent()).isFalse();
            Files.move(away, segment);
        }
    }

    @Test
    void theWatermarkFollowsTheSegmentWrittenLast() {
        String tag = "LastChecked_20240301000000";
        orders.merge(
                keyed(UPSERT, "id"),
                TargetFixture.fields("id,day"),
                List.of(row(4, null)),
                fields -> Step.tagged(fields, tag));

        orders.merge(keyed(UPSERT, "id"), "id,day", row(1, "2024-01-06"));

        assertThat(orders.fields().getFirst().tags()).contains(tag);
    }

    @Test
    void refusesAnotherTableThatThePatternMatches() throws IOException {
        Files.copy(january, folder.resolve("Orders_Lines.qvd"));

        assertThatThrownBy(() -> orders.merge(keyed(UPSERT, "id"), "id,day", row(1, null)))
                .hasMessageContaining("may be another table");
    }

    @Test
    void refusesAValueThatIsNoDate() {
        assertThatThrownBy(() -> orders.merge(keyed(UPSERT, "id"), "id,day", row(1, "soon")))
                .hasMessageContaining("'soon', which is not a date");
    }

    @Test
    void noValueLeavesTheFolderOrThePattern(@TempDir Path other) {
        TargetFixture regions = new TargetFixture(other, "*.qvd", new Segmentation("v", Segmentation.By.VALUE))
                .holding(
                        "v",
                        row("../up"),
                        row("a\\b"),
                        row("*"),
                        row(".x"),
                        row("Öl"),
                        row("x".repeat(500)),
                        row("A"),
                        row("a"));

        assertThat(regions.names()).hasSize(7).allMatch(name -> name.matches("[\\w%]{1,100}\\.qvd"));
        assertThat(regions.rows()).hasSize(8);
    }
}
