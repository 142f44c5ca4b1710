package io.github.nifiqvd.benchmark;

import static io.github.nifiqvd.benchmark.Content.CHANGES;
import static io.github.nifiqvd.benchmark.Content.FIRST_HUNDRED;
import static io.github.nifiqvd.benchmark.Content.MERGED;
import static io.github.nifiqvd.benchmark.Content.TABLE;
import static io.github.nifiqvd.benchmark.Format.AVRO;
import static io.github.nifiqvd.benchmark.Format.QVD;
import static io.github.nifiqvd.benchmark.Shape.ORDERS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;

/** Every trial by name, and which is whose peer. */
final class Catalogue {
    private static final int SMALL_FILES = 10_000;

    private final Map<String, Callable<Trial>> trials = new HashMap<>();
    private final List<Job> jobs = new ArrayList<>();

    /** @param goal the ratio to reach; 0 for a job that is not a headline */
    record Job(String name, String peer, int goal) {}

    Catalogue() {
        for (Shape shape : Shape.values()) {
            addShape(
                    shape,
                    shape == ORDERS
                            ? ""
                            : "-" + shape.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        }
        add("nothing-new", () -> MergeTrials.nothingNew(Map.of("Key Fields", "id")), "duckdb-upsert", 2);
        add("segments", MergeTrials::segments, "upsert", 5);
        if (System.getProperty(DatabaseTrials.URL_PROPERTY) != null) {
            trials.put("execute-sql-record", DatabaseTrials::executeSqlRecord);
            add("postgresql", DatabaseTrials::queryDatabaseDelta, "execute-sql-record", 2);
        }
        addRecordVariants();
        addMergeVariants();
        trials.put("nifi-avro-read", () -> NiFiTrials.read(AVRO));
        trials.put("nifi-avro-write", () -> NiFiTrials.write(AVRO));
        add("nifi-read", () -> NiFiTrials.read(QVD), "nifi-avro-read", 0);
        add("nifi-write", () -> NiFiTrials.write(QVD), "nifi-avro-write", 0);
        add("nifi-upsert", NiFiTrials::upsert, "duckdb-upsert", 0);
    }

    List<Job> jobs() {
        return jobs;
    }

    Trial trial(String name) throws Exception {
        return Objects.requireNonNull(trials.get(name), name).call();
    }

    private void addShape(Shape shape, String suffix) {
        int headline = suffix.isEmpty() ? 1 : 0;
        trials.put("avro-read" + suffix, () -> Trials.read(shape, TABLE, AVRO, 1));
        trials.put("avro-write" + suffix, () -> Trials.write(shape, TABLE, AVRO, 1));
        trials.put("duckdb-upsert" + suffix, () -> DuckDb.upsert(shape, "id", CHANGES));
        trials.put("duckdb-rewrite" + suffix, () -> DuckDb.rewrite(shape));
        add("read" + suffix, () -> Trials.read(shape, TABLE, QVD, 1), "avro-read" + suffix, 5 * headline);
        add("write" + suffix, () -> Trials.write(shape, TABLE, QVD, 1), "avro-write" + suffix, 3 * headline);
        add("upsert" + suffix, () -> MergeTrials.upsert(shape, "id"), "duckdb-upsert" + suffix, 2 * headline);
        add("to-parquet" + suffix, () -> Trials.toParquet(shape), "duckdb-rewrite" + suffix, headline);
        add("from-parquet" + suffix, () -> Trials.fromParquet(shape), "duckdb-rewrite" + suffix, headline);
    }

    private void addRecordVariants() {
        trials.put("avro-read-small", () -> Trials.read(ORDERS, FIRST_HUNDRED, AVRO, SMALL_FILES));
        trials.put("avro-write-small", () -> Trials.write(ORDERS, FIRST_HUNDRED, AVRO, SMALL_FILES));
        add("read-small", () -> Trials.read(ORDERS, FIRST_HUNDRED, QVD, SMALL_FILES), "avro-read-small", 0);
        add("write-small", () -> Trials.write(ORDERS, FIRST_HUNDRED, QVD, SMALL_FILES), "avro-write-small", 0);
        for (String mode : List.of("Display", "Calculation")) {
            add(
                    "read-" + mode.toLowerCase(Locale.ROOT),
                    () -> Trials.read(ORDERS, TABLE, QVD.reading("Value Mode", mode), 1),
                    "avro-read",
                    0);
        }
        add(
                "read-three-fields",
                () -> Trials.read(ORDERS, TABLE, QVD.reading("Fields", "id,ordered,amount"), 1),
                "avro-read",
                0);
        for (String kind : List.of("Zip", "Gzip")) {
            add(
                    "read-" + kind.toLowerCase(Locale.ROOT),
                    () -> Trials.read(ORDERS, TABLE, Format.archive(kind), 1),
                    "avro-read",
                    0);
            add(
                    "write-" + kind.toLowerCase(Locale.ROOT),
                    () -> Trials.write(ORDERS, TABLE, Format.archive(kind), 1),
                    "avro-write",
                    0);
        }
        trials.put("avro-to-csv", () -> CsvTrials.to(AVRO));
        trials.put("avro-from-csv", () -> CsvTrials.from(AVRO));
        add("to-csv", () -> CsvTrials.to(QVD), "avro-to-csv", 0);
        add("from-csv", () -> CsvTrials.from(QVD), "avro-from-csv", 0);
        String folder = System.getProperty("qvds");
        if (folder != null) {
            trials.put("avro-read-real", () -> Trials.readFolder(Path.of(folder), AVRO));
            add("read-real", () -> Trials.readFolder(Path.of(folder), QVD), "avro-read-real", 0);
        }
    }

    private void addMergeVariants() {
        Map.of("text-key", "reference", "composite-key", "customer,id").entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(key -> {
                    trials.put("duckdb-" + key.getKey(), () -> DuckDb.upsert(ORDERS, key.getValue(), CHANGES));
                    add(key.getKey(), () -> MergeTrials.upsert(ORDERS, key.getValue()), "duckdb-" + key.getKey(), 0);
                });
        add("live-keys", MergeTrials::liveKeys, "duckdb-upsert", 0);
        add("change-log", MergeTrials::changeLog, "duckdb-upsert", 0);
        trials.put("duckdb-full-read", () -> DuckDb.upsert(ORDERS, "id", MERGED));
        add("full-read", MergeTrials::fullRead, "duckdb-full-read", 0);
        add("synced-copy", MergeTrials::syncedCopy, "duckdb-upsert", 0);
    }

    private void add(String name, Callable<Trial> trial, String peer, int goal) {
        trials.put(name, trial);
        jobs.add(new Job(name, peer, goal));
    }
}
