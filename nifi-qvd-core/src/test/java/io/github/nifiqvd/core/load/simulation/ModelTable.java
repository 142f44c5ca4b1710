package io.github.nifiqvd.core.load.simulation;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.value.TableWriter;
import io.github.nifiqvd.core.value.ValueType;
import io.github.nifiqvd.core.value.WriteOptions;
import io.github.nifiqvd.core.watermark.Position;
import io.github.nifiqvd.core.watermark.Source;
import io.github.nifiqvd.core.watermark.SourceTable;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/** Answers a run's queries from the model, as a database would. */
final class ModelTable implements SourceTable {
    private final Model model;
    private final Scenario scenario;
    private final Random random;
    private final Runnable meanwhile;
    private final Scratch scratch;
    private final Source source;

    /** @param meanwhile what others do between the run's window and its read */
    ModelTable(Model model, Scenario scenario, Random random, Runnable meanwhile, Scratch scratch) {
        this.model = model;
        this.scenario = scenario;
        this.random = random;
        this.meanwhile = meanwhile;
        this.scratch = scratch;
        String column = scenario.watermarkColumn();
        Position.Type type = switch (column) {
            case null -> null;
            case "modified" -> Position.Type.TIME;
            case "id", "seq" -> Position.Type.NUMBER;
            default -> Position.Type.TEXT;
        };

        Source byClock = new Source(Source.fingerprintOf(model.columns), column, type, model.clock());
        source = model.clockKnowsZone() ? byClock : byClock.inAnyZone();
    }

    static Table table(List<String> columns, List<Map<String, String>> rows, Scratch scratch) {
        TableWriter table = new TableWriter(
                columns, Collections.nCopies(columns.size(), ValueType.STRING), WriteOptions.DEFAULT, scratch);
        for (var row : rows) {
            for (int i = 0; i < columns.size(); i++) {
                table.set(i, typed(columns.get(i), row.get(columns.get(i))));
            }
            table.endRow();
        }
        return table.finish(TableInfo.named("Orders"));
    }

    @Override
    public Tracking tracking() {
        return scenario.tracking();
    }

    @Override
    public Source source() {
        return source;
    }

    @Override
    public Position greatest(Position from) {
        return positions()
                .filter(position -> !position.isAfter(source.time()) && (from == null || !from.isAfter(position)))
                .reduce(Position::orLater)
                .orElse(null);
    }

    @Override
    public Position least() {
        return positions().reduce((a, b) -> a.isAfter(b) ? b : a).orElse(null);
    }

    @Override
    public Table readAll() {
        meanwhile.run();
        return scenario == Scenario.STORE_CHANGES
                ? shuffled(trackedColumns(), tracked().stream())
                : shuffled(model.columns, model.rows().stream());
    }

    @Override
    public Table readFrom(Position from) {
        meanwhile.run();
        return shuffled(
                trackedColumns(),
                tracked().stream()
                        .filter(row -> position(row) == null
                                || !from.isAfter(position(row))
                                || (scenario == Scenario.DELETE_FLAG && Model.isFlagged(row))));
    }

    /** A query without ORDER BY promises no order. To Replace, though, another order is another table. */
    private Table shuffled(List<String> columns, Stream<Map<String, String>> rows) {
        List<Map<String, String>> result = new ArrayList<>(rows.toList());
        if (scenario != Scenario.FULL_LOAD) {
            Collections.shuffle(result, random);
        }
        return table(columns, result, scratch);
    }

    private List<Map<String, String>> tracked() {
        if (scenario.readsReplicateTable()) {
            return model.changeTable(false);
        }
        return scenario == Scenario.KEY_LOG ? model.loggedKeys() : model.rows();
    }

    private List<String> trackedColumns() {
        List<String> headers = scenario == Scenario.KEY_LOG ? List.of("seq", "op") : List.of();
        return Stream.concat(
                        (scenario.readsReplicateTable() ? Model.REPLICATE_HEADERS : headers).stream(),
                        model.columns.stream())
                .toList();
    }

    private Stream<Position> positions() {
        return tracked().stream().map(this::position).filter(Objects::nonNull);
    }

    private Position position(Map<String, String> row) {
        String text = row.get(source.column());
        return text == null ? null : source.type().parse(text);
    }

    private static Object typed(String column, String text) {
        if (text == null) {
            return null;
        }
        return switch (column) {
            case "id", "amount", "deleted", "seq" -> Integer.valueOf(text);
            case "due" -> LocalDate.parse(text);
            case "modified" -> LocalDateTime.parse(text.replace(' ', 'T'));
            default -> text;
        };
    }
}
