package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.storage.Scratch;
import it.unimi.dsi.fastutil.HashCommon;
import org.jspecify.annotations.Nullable;

/**
 * Numbers counts that are few, or that climb as times mostly do. Only those that a later row could still repeat are
 * remembered, in a ring that stays in the processor's cache.
 */
final class RecentCounts {
    private static final int LONGEST_RING = 1 << 18;
    private static final int FEWEST_HEADS = 1 << 14;
    private static final int HEADS_PER_COUNT = 4;

    private final RowLog ids;
    private final RowLog distinct;

    /** By hash, the newest id plus one. */
    private int[] heads;

    /** By id: its count, and the previous id with its hash. */
    private final long[] ring;

    private final int[] links;
    private final int mask;
    private int oldest;

    private RecentCounts(int rowCount, Scratch scratch) {
        int length = HashCommon.nextPowerOfTwo(Math.min(rowCount, LONGEST_RING - RowLog.FRAME) + RowLog.FRAME);
        ids = new RowLog(scratch);
        distinct = new RowLog(scratch);
        heads = new int[Math.min(length / 2, FEWEST_HEADS)];
        ring = new long[length];
        links = new int[length];
        mask = length - 1;
    }

    /** Null, with nothing done, if the ring is too short. */
    static @Nullable Numbering number(RowLog rows, Scratch scratch) {
        RecentCounts recent = new RecentCounts(rows.count(), scratch);
        if (!recent.addAll(rows)) {
            recent.ids.discard();
            recent.distinct.discard();
            return null;
        }
        rows.discard();
        RowLog ids = recent.ids.close();
        return new Numbering(recent.distinct.close(), () -> ids.open(0));
    }

    private boolean addAll(RowLog rows) {
        RowLog.FrameReader frames = rows.new FrameReader();
        for (int first = 0; first < rows.count(); first += RowLog.FRAME) {
            long[] frame = frames.read(first);
            long floor = frames.floor() - rows.setback();
            while (oldest < distinct.count() && ring[oldest & mask] < floor) {
                oldest++;
            }
            if (distinct.count() - oldest > ring.length - RowLog.FRAME) {
                return false;
            }
            if (HEADS_PER_COUNT * (distinct.count() - oldest) > heads.length && heads.length < ring.length / 2) {
                growHeads();
            }
            for (int i = 0, size = Math.min(RowLog.FRAME, rows.count() - first); i < size; i++) {
                ids.append(frame[i] == RowCursor.NULL ? RowCursor.NULL : idOf(frame[i]));
            }
        }
        return true;
    }

    private void growHeads() {
        heads = new int[2 * heads.length];
        for (int id = oldest; id < distinct.count(); id++) {
            link(id, bucket(ring[id & mask]));
        }
    }

    private int bucket(long count) {
        return (int) HashCommon.mix(count) & (heads.length - 1);
    }

    private void link(int id, int bucket) {
        links[id & mask] = heads[bucket] - 1;
        heads[bucket] = id + 1;
    }

    private int idOf(long count) {
        int bucket = bucket(count);
        for (int id = heads[bucket] - 1; id >= oldest; id = links[id & mask]) {
            if (ring[id & mask] == count) {
                return id;
            }
        }
        int id = distinct.count();
        distinct.append(count);
        ring[id & mask] = count;
        link(id, bucket);
        return id;
    }
}
