package io.github.nifiqvd.benchmark;

import io.github.nifiqvd.processors.MergeQvdIncremental;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.jspecify.annotations.Nullable;

/** Merges through MergeQvdIncremental, each into a fresh copy of the table. */
final class MergeTrials {
    private static final Map<String, String> BY_MONTH =
            Map.of("Key Fields", "id", "Segment Field", "ordered", "Segment By", "Month");

    private MergeTrials() {}

    static Trial upsert(Shape shape, String keys) throws Exception {
        return merge(
                shape, Inputs.records(shape, Content.CHANGES, Format.QVD), Map.of("Key Fields", keys), Content.MERGED);
    }

    static Trial nothingNew(Map<String, String> properties) throws Exception {
        return merge(
                Shape.ORDERS, Inputs.records(Shape.ORDERS, Content.OVERLAP, Format.QVD), properties, Content.TABLE);
    }

    static Trial liveKeys() throws Exception {
        Path keys = Inputs.file(
                "live-keys.qvd",
                file -> Format.write(
                        Format.QVD.writers(Format.idleRunner()),
                        new SimpleRecordSchema(List.of(Shape.ORDERS.schema().getField(0))),
                        Content.MERGED.rows(Shape.SHUFFLED).map(row -> Arrays.copyOf(row, 1)),
                        file,
                        new Stopwatch()));
        return merge(
                Shape.ORDERS,
                Inputs.records(Shape.ORDERS, Content.CHANGES, Format.QVD),
                Map.of("Key Fields", "id", "Live Keys QVD", keys.toString()),
                Content.MERGED);
    }

    static Trial changeLog() throws Exception {
        List<RecordField> fields = new ArrayList<>(Shape.ORDERS.schema().getFields());
        Stream.of("header__change_seq", "header__change_oper")
                .forEach(name -> fields.add(new RecordField(name, RecordFieldType.STRING.getDataType())));
        AtomicInteger sequence = new AtomicInteger();
        Stream<@Nullable Object[]> changes = Content.CHANGES
                .rows(Shape.ORDERS)
                .map(row -> Stream.concat(
                                Arrays.stream(row),
                                Stream.of(String.format(Locale.ROOT, "2025%031d", sequence.incrementAndGet()), "U"))
                        .toArray());
        Path log = Inputs.file(
                "change-log.qvd",
                file -> Format.write(
                        Format.QVD.writers(Format.idleRunner()),
                        new SimpleRecordSchema(fields),
                        changes,
                        file,
                        new Stopwatch()));
        return merge(Shape.ORDERS, log, Map.of("Key Fields", "id", "Merge Strategy", "Change Log"), Content.MERGED);
    }

    /** The whole table arrives again, with 1% of it changed. */
    static Trial fullRead() throws Exception {
        return merge(
                Shape.ORDERS,
                Inputs.records(Shape.ORDERS, Content.MERGED, Format.QVD),
                Map.of("Key Fields", "id"),
                Content.MERGED);
    }

    static Trial segments() throws Exception {
        Path table = Inputs.records(Shape.ORDERS, Content.TABLE, Format.QVD);
        Path changes = Inputs.records(Shape.ORDERS, Content.RECENT_CHANGES, Format.QVD);
        Path unused = Inputs.output("unused");
        Path originals = Inputs.file(
                "segments",
                folder -> processor(folder + "/Orders_*.qvd", BY_MONTH).run(table, unused, new Stopwatch()));
        Path folder = Files.createDirectories(Inputs.output("segments"));
        ProcessorRun merge = processor(folder + "/Orders_*.qvd", BY_MONTH);
        return Trials.of(
                stopwatch -> {
                    for (Path original : Inputs.list(originals)) {
                        Inputs.restore(original, folder.resolve(original.getFileName()));
                    }
                    merge.run(changes, unused, stopwatch);
                },
                () -> {
                    Checksum sum = Checksum.NONE;
                    for (Path segment : Inputs.list(folder)) {
                        sum = sum.plus(Format.QVD.checksum(segment));
                    }
                    sum.require(Checksum.of(Content.RECENTLY_MERGED.rows(Shape.ORDERS)));
                });
    }

    /** What no merge that rewrites the file can beat. */
    static Trial syncedCopy() throws Exception {
        Path table = Inputs.records(Shape.ORDERS, Content.TABLE, Format.QVD);
        Path target = Inputs.output("target.qvd");
        Path sibling = Inputs.output("sibling.qvd");
        return Trials.of(
                stopwatch -> {
                    Inputs.restore(table, target);
                    stopwatch.time(
                            () -> Files.move(Inputs.restore(target, sibling), target, StandardCopyOption.ATOMIC_MOVE));
                },
                () -> new Checksum(Files.mismatch(table, target), 0).require(new Checksum(-1, 0)));
    }

    private static Trial merge(Shape shape, Path changes, Map<String, String> properties, Content expected)
            throws Exception {
        Path table = Inputs.records(shape, Content.TABLE, Format.QVD);
        Path target = Inputs.output("target.qvd");
        ProcessorRun merge = processor(target.toString(), properties);
        return Trials.of(
                stopwatch -> {
                    Inputs.restore(table, target);
                    merge.run(
                            changes,
                            Inputs.output("unused"),
                            expected == Content.TABLE ? "unchanged" : "success",
                            stopwatch);
                },
                () -> Format.QVD.checksum(target).require(Checksum.of(expected.rows(shape))));
    }

    private static ProcessorRun processor(String path, Map<String, String> properties) {
        ProcessorRun merge = new ProcessorRun(new MergeQvdIncremental(), properties);
        merge.runner().setProperty("QVD Path", path);
        return merge;
    }
}
