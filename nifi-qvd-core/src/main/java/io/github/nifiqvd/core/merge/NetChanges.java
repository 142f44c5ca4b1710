package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Scratch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is left of a keyed change set once each key's changes have been applied in order. */
final class NetChanges {
    static final int NONE = -1;

    private final ChangeSet changes;
    private final KeyIndex keys;
    private final boolean firstWins;
    /** By key: the row that stays, plus one. */
    private final IntArray winners;
    /** The keys whose stored rows were deleted at some point. */
    private final Marks erased;
    /** By row: the earlier row that it updates, or its before image, plus one. */
    private final IntArray predecessors;
    /** The rows that moved to a key whose earlier row had gone. */
    private final Marks displacing;

    private boolean truncated;

    NetChanges(ChangeSet changes, KeyIndex keys, boolean firstWins, Scratch scratch) {
        this.changes = changes;
        this.keys = keys;
        this.firstWins = firstWins;
        int rowCount = changes.sheet().count();
        winners = new IntArray(scratch, keys.bound());
        erased = new Marks(scratch, keys.bound());
        predecessors = IntArray.bulk(scratch, rowCount);
        displacing = new Marks(scratch, rowCount);

        int orderColumn = changes.isLog() || hasRepeatedKey(scratch) ? changes.orderColumn() : -1;
        RowOrder order = orderColumn < 0 ? null : new RowOrder(changes.sheet(), orderColumn, scratch);
        IntArray sorted = order == null ? null : order.sort(row -> changes.operation(row) == Operation.BEFORE, scratch);
        IntUnaryOperator rowAt = sorted == null ? IntUnaryOperator.identity() : sorted::get;
        int start = rowCount;
        while (start > 0 && changes.operation(rowAt.applyAsInt(start - 1)) != Operation.TRUNCATE) {
            start--;
        }
        truncated = start > 0;
        apply(start, rowAt, order);
    }

    /** The row that a key ends up with, or NONE if it has none. */
    int winner(int key) {
        return winners.get(key) - 1;
    }

    boolean wins(int row) {
        return keys.keyOf(row) != KeyIndex.NONE && winner(keys.keyOf(row)) == row;
    }

    boolean isErased(int key) {
        return truncated || erased.has(key);
    }

    /** Whether every stored row was deleted at some point. */
    boolean isTruncated() {
        return truncated;
    }

    int predecessor(int row) {
        return predecessors.get(row) - 1;
    }

    boolean isDisplacing(int row) {
        return displacing.has(row);
    }

    private boolean hasRepeatedKey(Scratch scratch) {
        Marks seen = new Marks(scratch, keys.bound());
        int rowCount = changes.sheet().count();
        IntStream.range(0, rowCount)
                .map(keys::keyOf)
                .filter(key -> key != KeyIndex.NONE)
                .forEach(seen::add);
        return seen.count() < rowCount;
    }

    private void apply(int start, IntUnaryOperator rowAt, @Nullable RowOrder order) {
        Deque<Integer> beforeImages = new ArrayDeque<>();
        for (int at = start; at < changes.sheet().count(); at++) {
            int row = rowAt.applyAsInt(at);
            if (order != null && !beforeImages.isEmpty() && order.compare(beforeImages.peek(), row) != 0) {
                beforeImages.clear();
            }
            Operation operation = changes.operation(row);
            Integer before = operation == Operation.BEFORE ? null : beforeImages.poll();
            int key = keys.keyOf(row);
            int oldKey = before == null || keys.keyOf(before) == KeyIndex.NONE ? key : keys.keyOf(before);
            if (operation == Operation.BEFORE) {
                beforeImages.add(row);
            } else if (operation == Operation.DELETE) {
                erase(oldKey);
                erase(key);
            } else if (before != null && oldKey != key) {
                predecessors.set(row, 1 + (winner(oldKey) == NONE ? before : winner(oldKey)));
                displacing.set(row, isErased(key));
                erase(oldKey);
                winners.set(key, row + 1);
            } else if (!firstWins || winner(key) == NONE) {
                predecessors.set(row, winners.get(key));
                winners.set(key, row + 1);
            }
        }
    }

    private void erase(int key) {
        winners.set(key, 0);
        erased.add(key);
    }
}
