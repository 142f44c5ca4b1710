package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Decides which part each arriving row belongs in. Parts that do not exist yet are numbered after those that do. */
final class Router {
    /** Windows does not tell names apart by case. */
    private final Map<String, Integer> partBySegment = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final List<String> segments = new ArrayList<>();
    private final IntArray partOfRow;

    Router(List<Part> history, int rowCount, Scratch scratch) {
        for (Part part : history) {
            partBySegment.putIfAbsent(part.segment(), segments.size());
            segments.add(part.segment());
        }
        partOfRow = IntArray.bulk(scratch, rowCount);
    }

    void routeAllToOne() {
        partOf("");
    }

    void route(Segmentation segmentation, Sheet arriving, Marks rows, TargetFields target, Scratch scratch) {
        int field = target.require("Segment Field", segmentation.field());
        Symbols.Reader values = arriving.symbols(field).reader();
        IntArray partOfValue = new IntArray(scratch, arriving.symbols(field).count() + 1);
        for (int row = rows.next(0, arriving.count());
                row < arriving.count();
                row = rows.next(row + 1, arriving.count())) {
            int value = arriving.cells(field).get(row);
            if (partOfValue.get(value + 1) == 0) {
                String segment = value == RowCursor.NULL
                        ? Segmentation.NULL_SEGMENT
                        : segmentation.segmentOf(values.get(value), target.kind(field));
                partOfValue.set(value + 1, partOf(segment) + 1);
            }
            partOfRow.set(row, partOfValue.get(value + 1) - 1);
        }
        partOfValue.discard();
    }

    List<String> segments() {
        return segments;
    }

    int part(int row) {
        return partOfRow.get(row);
    }

    void reroute(int row, int part) {
        partOfRow.set(row, part);
    }

    private int partOf(String segment) {
        return partBySegment.computeIfAbsent(segment, name -> {
            if (segments.size() >= Limits.SEGMENTS) {
                throw QvdException.of(
                        "the rows need more than the limit of %,d segments. Choose a coarser Segment Field or Segment By.",
                        Limits.SEGMENTS);
            }
            segments.add(name);
            return segments.size() - 1;
        });
    }
}
