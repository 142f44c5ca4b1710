package io.github.nifiqvd.core.load.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** The promise, said in plain lists. */
record Expectation(Scenario scenario, Model model) {

    /** After a run, the QVD is the source, plus rows that the source dropped in a way that the case does not track. */
    void assertKept(List<Map<String, String>> stored) {
        boolean changes = scenario == Scenario.STORE_CHANGES;
        List<Map<String, String>> source = changes ? model.changeTable(false) : model.rows();
        List<Map<String, String>> wanted = withoutNulls(source.stream()
                .filter(row -> scenario != Scenario.DELETE_FLAG || !Model.isFlagged(row))
                .toList());
        assertThat(minus(wanted, stored))
                .as("rows that the QVD lacks, beside %s", stored)
                .isEmpty();

        List<Map<String, String>> extra = minus(stored, wanted);
        assertThat(extra).as("rows that should have gone").noneMatch(this::isRemovable);
        if (scenario.hasKey()) {
            assertThat(stored).extracting(row -> row.get("id")).doesNotHaveDuplicates();
            assertThat(extra).as("old versions of rows").noneMatch(hasKeyOf(source));
        }
        assertThat(minus(
                        original(stored), original(withoutNulls(changes ? model.changeTable(true) : model.everStored))))
                .as("rows that the source never had, or not so often")
                .isEmpty();
        assertThat(stored)
                .as("values of added columns")
                .allMatch(row -> model.withAddedColumns(row).entrySet().containsAll(row.entrySet()));
    }

    /** No merge, however late or often it comes, takes history that the case has no right to remove. */
    void assertNoHistoryLost(
            List<Map<String, String>> before, List<Map<String, String>> changes, List<Map<String, String>> after) {
        List<Map<String, String>> history =
                before.stream().filter(row -> !isRemovable(row)).toList();
        Predicate<Map<String, String>> isUpdated =
                scenario.onlyInserts() || !scenario.hasKey() ? _ -> false : hasKeyOf(changes);
        List<Map<String, String>> untouched =
                history.stream().filter(isUpdated.negate()).toList();
        assertThat(minus(original(untouched), original(after)))
                .as("history that a merge lost")
                .isEmpty();
        assertThat(untouched)
                .as("values of added columns that a merge lost")
                .allMatch(row -> after.stream().anyMatch(kept -> kept.entrySet().containsAll(row.entrySet())));
        Predicate<Map<String, String>> mayGo = hasKeyOf(changes.stream()
                .filter(row -> Model.isFlagged(row) || isRemovable(row))
                .toList());
        assertThat(history.stream().filter(isUpdated))
                .as("keys that an update lost")
                .allMatch(mayGo.or(hasKeyOf(after)));
    }

    private boolean isRemovable(Map<String, String> row) {
        return scenario.tracksDeletes()
                || (scenario == Scenario.LIVE_KEYS_IN_SCOPE
                        && row.getOrDefault("due", "").compareTo(Scenario.SCOPE_START) >= 0);
    }

    private static Predicate<Map<String, String>> hasKeyOf(List<Map<String, String>> rows) {
        return row -> rows.stream().anyMatch(other -> other.get("id").equals(row.get("id")));
    }

    /** Counting identical rows. */
    private static List<Map<String, String>> minus(List<Map<String, String>> rows, List<Map<String, String>> others) {
        List<Map<String, String>> rest = new ArrayList<>(rows);
        others.forEach(rest::remove);
        return rest;
    }

    /** Rows that the source dropped before it got a column have no value in it. */
    private static List<Map<String, String>> original(List<Map<String, String>> rows) {
        return without(rows, cell -> Model.isAdded(cell.getKey()));
    }

    private static List<Map<String, String>> withoutNulls(List<Map<String, String>> rows) {
        return without(rows, cell -> Objects.isNull(cell.getValue()));
    }

    private static List<Map<String, String>> without(
            List<Map<String, String>> rows, Predicate<Map.Entry<String, String>> unwanted) {
        return rows.stream()
                .map(row -> {
                    Map<String, String> copy = new HashMap<>(row);
                    copy.entrySet().removeIf(unwanted);
                    return copy;
                })
                .toList();
    }
}
