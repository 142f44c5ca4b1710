package io.github.nifiqvd.core.load.simulation;

import io.github.nifiqvd.core.watermark.Position;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A source database in plain maps of texts, with transactions that commit late, but within the default buffers. It keeps
 * a log of keys and a Qlik Replicate change table beside its rows.
 */
final class Model {
    static final List<String> REPLICATE_HEADERS =
            List.of("header__change_seq", "header__change_oper", "header__change_mask", "header__operation");

    private static final Duration LONGEST_TRANSACTION = Duration.ofMinutes(9);
    private static final int NUMBERS_PER_TRANSACTION = 700;

    /** An ordinary day, and the hours before each zone's clocks go forward and back. */
    private static final List<List<String>> BEGINNINGS = List.of(
            List.of("UTC", "2024-07-07T10:00:00Z"),
            List.of("Europe/Stockholm", "2024-03-31T00:30:00Z"),
            List.of("Europe/Stockholm", "2024-10-27T00:30:00Z"),
            List.of("America/New_York", "2024-03-10T06:30:00Z"),
            List.of("America/New_York", "2024-11-03T05:30:00Z"));

    private record Transaction(Instant begun, int number, Map<String, String> before, Map<String, String> after) {}

    /** Log sizes at a moment when no transaction was open. */
    private record Pause(int keyLog, int changeTable) {}

    final List<String> columns = new ArrayList<>(List.of("id", "amount", "note", "due", "modified", "deleted"));
    final List<Map<String, String>> everStored = new ArrayList<>();

    private final Scenario scenario;
    private final Random random;
    private final ZoneId zone;
    private final boolean clockKnowsZone;
    private final List<Map<String, String>> rows = new ArrayList<>();
    private final List<Map<String, String>> keyLog = new ArrayList<>();
    private final List<Map<String, String>> changeTable = new ArrayList<>();
    private final List<Transaction> open = new ArrayList<>();
    private final List<Pause> pauses = new ArrayList<>();
    private final List<String> freedKeys = new ArrayList<>();
    private Pause purged = new Pause(0, 0);
    private Instant now;
    private int number;

    Model(Scenario scenario, Random random) {
        this.scenario = scenario;
        this.random = random;
        List<String> beginning = pick(BEGINNINGS);

        zone = ZoneId.of(beginning.get(0));
        now = Instant.parse(beginning.get(1));
        clockKnowsZone = random.nextBoolean();
    }

    static boolean isAdded(String column) {
        return column.startsWith("added");
    }

    static boolean isFlagged(Map<String, String> row) {
        return "1".equals(row.get("deleted"));
    }

    OffsetDateTime clock() {
        return OffsetDateTime.ofInstant(now, clockKnowsZone ? zone : ZoneOffset.UTC);
    }

    /** If not, the clock is in UTC, which may be ahead of the rows' times or behind them. */
    boolean clockKnowsZone() {
        return clockKnowsZone;
    }

    List<Map<String, String>> rows() {
        return rows.stream().map(this::withAddedColumns).toList();
    }

    /** The log joined to the rows, as a Change Query does it. */
    List<Map<String, String>> loggedKeys() {
        return keyLog.stream()
                .skip(purged.keyLog)
                .map(entry -> rows().stream()
                        .filter(row -> row.get("id").equals(entry.get("id")))
                        .findFirst()
                        .map(row -> with(with(row, "op", "U"), "seq", entry.get("seq")))
                        .orElseGet(() -> with(entry, "op", "D")))
                .toList();
    }

    List<Map<String, String>> changeTable(boolean includingPurged) {
        return changeTable.stream()
                .skip(includingPurged ? 0 : purged.changeTable)
                .map(this::withAddedColumns)
                .toList();
    }

    void pass(Duration time) {
        now = now.plus(time);
        commitOverdue();
    }

    /** A new column has values in old rows, though their times stay. */
    void addColumn() {
        columns.add("added" + columns.size());
    }

    void purgeLogs() {
        if (!pauses.isEmpty()) {
            purged = pick(pauses);
            pauses.subList(0, pauses.indexOf(purged)).clear();
        }
    }

    void commitOne() {
        if (!open.isEmpty()) {
            commit(pick(open));
        }
    }

    /** Begins an insert, an update, a key change or a delete. Most commit at once. */
    String change() {
        number += 1 + random.nextInt(250);
        commitOverdue();
        List<Map<String, String>> unlocked = rows.stream()
                .filter(row -> open.stream().noneMatch(each -> row.equals(each.before)))
                .toList();
        Map<String, String> before = unlocked.isEmpty() || random.nextInt(5) < 2 ? null : pick(unlocked);
        Transaction transaction = before == null ? begin(null, newRow()) : alter(before);
        open.add(transaction);
        if (random.nextInt(4) > 0) {
            commit(transaction);
        }
        return (open.contains(transaction) ? "late " : "") + transaction;
    }

    private Transaction alter(Map<String, String> before) {
        int kind = random.nextInt(8);
        if (scenario == Scenario.INSERT_ONLY_BY_TIME && kind > 3) {
            return begin(null, with(before, "modified", before.get("modified") == null ? null : stamp()));
        }
        if (scenario.onlyInserts()) {
            return kind < 2 ? begin(before, null) : begin(null, newRow());
        }
        if (kind < 2) {
            return begin(before, scenario == Scenario.DELETE_FLAG ? with(before, "deleted", "1") : null);
        }
        Map<String, String> stamped = with(with(before, "modified", stamp()), "deleted", "0");
        return begin(
                before,
                switch (kind) {
                    case 2 -> with(stamped, "id", freeKey());
                    case 3 -> with(stamped, "due", due());
                    case 4 -> with(stamped, "note", note());
                    default -> with(stamped, "amount", amount());
                });
    }

    private Transaction begin(Map<String, String> before, Map<String, String> after) {
        return new Transaction(now, number, before, after);
    }

    private Map<String, String> newRow() {
        Map<String, String> row = new HashMap<>();
        row.put("id", freeKey());
        row.put("amount", amount());
        row.put("note", note());
        row.put("due", due());
        row.put("modified", stamp());
        row.put("deleted", "0");
        return row;
    }

    private String freeKey() {
        boolean reuse = !scenario.onlyInserts() && !freedKeys.isEmpty() && random.nextBoolean();
        return reuse ? freedKeys.removeLast() : Integer.toString(number);
    }

    private String stamp() {
        LocalDateTime time = LocalDateTime.ofInstant(now, zone);
        return switch (random.nextInt(12)) {
            case 0 -> null;
            case 1 -> new Position.Time(time.plusMinutes(1 + random.nextInt(600))).toString();
            default -> new Position.Time(time).toString();
        };
    }

    private String amount() {
        return random.nextInt(6) == 0 ? null : Integer.toString(random.nextInt(4));
    }

    private String note() {
        return random.nextInt(6) == 0 ? null : "note " + random.nextInt(20);
    }

    private String due() {
        return random.nextInt(8) == 0 ? null : "2024-0%d-1%d".formatted(1 + random.nextInt(4), random.nextInt(3));
    }

    private void commitOverdue() {
        open.stream()
                .filter(each -> each.begun.plus(LONGEST_TRANSACTION).isBefore(now)
                        || each.number + NUMBERS_PER_TRANSACTION < number)
                .toList()
                .forEach(this::commit);
    }

    private void commit(Transaction transaction) {
        open.remove(transaction);
        Map<String, String> before = transaction.before;
        Map<String, String> after = transaction.after;
        if (before != null) {
            rows.remove(before);
            if (after == null || !after.get("id").equals(before.get("id"))) {
                freedKeys.add(before.get("id"));
            }
        }
        if (after != null) {
            rows.add(after);
            everStored.add(after);
        }
        Stream.of(before, after)
                .filter(Objects::nonNull)
                .forEach(row -> keyLog.add(Map.of("seq", Integer.toString(transaction.number), "id", row.get("id"))));
        replicate(before, after);
        if (open.isEmpty()) {
            pauses.add(new Pause(keyLog.size(), changeTable.size()));
        }
    }

    /** The note plays a LOB, which an update leaves out unless it changed. */
    private void replicate(Map<String, String> before, Map<String, String> after) {
        String sequence = "%035d".formatted(changeTable.size() + 1);
        if (before == null || after == null) {
            boolean insert = before == null;
            capture(insert ? after : before, sequence, insert ? "I" : "D", insert ? "INSERT" : "DELETE", false);
        } else {
            capture(before, sequence, "B", "BEFOREIMAGE", true);
            capture(after, sequence, "U", "UPDATE", Objects.equals(before.get("note"), after.get("note")));
        }
    }

    private void capture(Map<String, String> row, String sequence, String oper, String operation, boolean withoutNote) {
        BitSet changed = new BitSet();
        changed.set(REPLICATE_HEADERS.size(), REPLICATE_HEADERS.size() + columns.size());
        changed.set(REPLICATE_HEADERS.size() + columns.indexOf("note"), !withoutNote);
        Map<String, String> change = with(row, "note", withoutNote ? null : row.get("note"));
        change.put("header__change_seq", sequence);
        change.put("header__change_oper", oper);
        change.put("header__change_mask", Base64.getEncoder().encodeToString(changed.toByteArray()));
        change.put("header__operation", operation);
        changeTable.add(change);
    }

    Map<String, String> withAddedColumns(Map<String, String> row) {
        Map<String, String> wide = new HashMap<>(row);
        columns.stream().filter(Model::isAdded).forEach(name -> wide.put(name, name + row.get("id")));
        return wide;
    }

    private static Map<String, String> with(Map<String, String> row, String column, String value) {
        Map<String, String> changed = new HashMap<>(row);
        changed.put(column, value);
        return changed;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
