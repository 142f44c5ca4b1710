package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Pairs;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Without keys, each stored row accounts for one identical arriving row, so only the surplus is new. */
final class Overlap {
    private final Sheet arriving;
    private final List<Part> history;
    private final TargetFields target;
    private final Job job;
    private final Marks surplus;
    private final List<Pairs> twins = new ArrayList<>();

    Overlap(Sheet arriving, Marks staying, List<Part> history, TargetFields target, Job job) {
        this.arriving = arriving;
        this.history = history;
        this.target = target;
        this.job = job;
        surplus = new Marks(job.scratch(), arriving.count());
        staying.forEach(surplus::add);
    }

    /**
     * For each part, its rows in order, each with the arriving row that it accounts for. Whole rows pair off first, and
     * then those that were stored before their last fields existed.
     *
     * @param watermark the watermark column's field, or -1. A row that has a value there is no row that lacks one
     * @param completing gets the arriving rows of the second sort
     */
    List<Pairs> find(KeyIndex keys, int[] compared, int watermark, Marks completing) {
        twins.addAll(pairOff(keys, keys.scan(history, target, job)));
        for (int[] late : target.lateFields(compared)) {
            int[] early = IntStream.of(compared)
                    .filter(field -> IntStream.of(late).noneMatch(other -> other == field))
                    .toArray();
            if (early.length > 0 && IntStream.of(late).noneMatch(field -> field == watermark) && surplus.count() > 0) {
                pairOffWithout(late, early, completing);
            }
        }
        return twins;
    }

    private void pairOffWithout(int[] late, int[] early, Marks completing) {
        KeyIndex keys = new KeyIndex(arriving, early, early, target, true, job);
        List<Pairs> hits = keys.scan(history, target, job);
        List<Pairs> found = pairOff(
                keys,
                IntStream.range(0, history.size())
                        .mapToObj(part -> unpairedAndLacking(late, part, hits.get(part)))
                        .toList());
        for (int part = 0; part < history.size(); part++) {
            found.get(part).forEach((_, twin) -> completing.add(twin));
            if (found.get(part).count() > 0) {
                twins.set(part, inRowOrder(history.get(part).table(), twins.get(part), found.get(part)));
            }
        }
        keys.discard();
    }

    private Pairs unpairedAndLacking(int[] fields, int part, Pairs hits) {
        Table table = history.get(part).table();
        int[] positions = target.positionsIn(table);
        Marks paired = new Marks(job.scratch(), table.rows().count());
        twins.get(part).forEach((row, _) -> paired.add(row));
        RowSeeker rows = new RowSeeker(table);
        Pairs left = new Pairs(job.scratch());
        hits.forEach((row, key) -> {
            if (!paired.has(row)
                    && IntStream.of(fields).allMatch(field -> rows.cell(row, positions[field]) == RowCursor.NULL)) {
                left.add(row, key);
            }
        });
        paired.discard();
        return left;
    }

    private List<Pairs> pairOff(KeyIndex keys, List<Pairs> hits) {
        IntArray firstOfKey = new IntArray(job.scratch(), keys.bound());
        IntArray nextOfRow = new IntArray(job.scratch(), arriving.count());
        for (int row = arriving.count() - 1; row >= 0; row--) {
            if (surplus.has(row)) {
                nextOfRow.set(row, firstOfKey.get(keys.keyOf(row)));
                firstOfKey.set(keys.keyOf(row), row + 1);
            }
        }
        List<Pairs> paired = new ArrayList<>();
        for (Pairs part : hits) {
            Pairs slots = new Pairs(job.scratch());
            part.forEach((row, key) -> {
                int twin = firstOfKey.get(key) - 1;
                if (twin != Arrivals.NONE) {
                    firstOfKey.set(key, nextOfRow.get(twin));
                    surplus.set(twin, false);
                    slots.add(row, twin);
                }
            });
            paired.add(slots);
        }
        return paired;
    }

    private Pairs inRowOrder(Table table, Pairs some, Pairs others) {
        IntArray twinOfRow = new IntArray(job.scratch(), table.rows().count()).fill(Arrivals.NONE);
        some.forEach(twinOfRow::set);
        others.forEach(twinOfRow::set);
        Pairs all = new Pairs(job.scratch());
        IntStream.range(0, twinOfRow.length())
                .filter(row -> twinOfRow.get(row) != Arrivals.NONE)
                .forEach(row -> all.add(row, twinOfRow.get(row)));
        twinOfRow.discard();
        return all;
    }
}
