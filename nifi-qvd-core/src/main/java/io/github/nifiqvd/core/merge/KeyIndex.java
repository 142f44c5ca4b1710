package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.IntArray;
import io.github.nifiqvd.core.storage.LongIndex;
import io.github.nifiqvd.core.storage.Marks;
import io.github.nifiqvd.core.storage.Pairs;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.SparseInts;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.table.Table;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct keys of a sheet's rows, and finds the rows of stored tables that have them. */
final class KeyIndex {
    static final int NONE = -1;

    /** A key's part is 0 for NULL, and else its symbol's representative plus one. */
    private static final int NULL_PART = 0;

    private final Scratch scratch;
    private final boolean nullIsValue;
    private final int[] fields;
    private final SymbolMatcher[] matchers;
    private final int[] symbolCounts;
    /** Qlik stores a CSV's empty cell as text. That is the NULL of a change set that has no empty text itself. */
    private final boolean[] nullIsBlank;

    /** For each field but the first: from the key so far and the field's part to the longer key. */
    private final LongIndex[] folds;

    private final IntArray keyOfRow;
    private final int bound;

    @FunctionalInterface
    interface HitVisitor {
        void visit(int row, int key);
    }

    /** The sheet has the target's fields, or at least those that are named. */
    KeyIndex(Sheet sheet, int[] columns, int[] fields, TargetFields target, boolean nullIsValue, Job job) {
        this.scratch = job.scratch();
        this.nullIsValue = nullIsValue;
        this.fields = fields.clone();
        symbolCounts = IntStream.of(columns)
                .map(column -> sheet.symbols(column).count())
                .toArray();
        matchers = new SymbolMatcher[fields.length];
        job.forEach(
                (long) sheet.count() * fields.length,
                fields.length,
                i -> matchers[i] = new SymbolMatcher(sheet.symbols(columns[i]), target.kind(fields[i]), true, scratch));
        keyOfRow = new IntArray(scratch, sheet.count());
        folds = new LongIndex[fields.length];
        nullIsBlank = new boolean[fields.length];
        for (int i = 0; nullIsValue && i < fields.length; i++) {
            IntArray cells = sheet.cells(columns[i]);
            nullIsBlank[i] = IntStream.range(0, sheet.count()).anyMatch(row -> cells.get(row) == RowCursor.NULL)
                    && blankOf(sheet.symbols(columns[i])) == RowCursor.NULL;
        }
        int keyCount = symbolCounts[0] + 1;
        for (int row = 0; row < sheet.count(); row++) {
            keyOfRow.set(row, part(0, sheet.cells(columns[0]).get(row)));
        }
        for (int i = 1; i < fields.length; i++) {
            keyCount = fold(i, sheet.cells(columns[i]));
        }
        bound = keyCount;
    }

    /** Every key is below this. */
    int bound() {
        return bound;
    }

    /** NONE if part of the key is NULL and that is no value. */
    int keyOf(int row) {
        return keyOfRow.get(row);
    }

    /** Visits the stored rows that have one of the keys, in order. Any number of threads may scan at once. */
    void scan(Table stored, int[] positions, Job job, HitVisitor visitor) {
        StoredParts[] parts = new StoredParts[fields.length];
        job.forEach((long) stored.rows().count() * fields.length, fields.length, i -> {
            int position = positions[fields[i]];
            parts[i] = new StoredParts(
                    i,
                    position,
                    position < 0 ? null : stored.columns().get(position).symbols());
        });
        if (Stream.of(parts).allMatch(StoredParts::canMatch)) {
            scanRows(stored.rows().open(), parts, visitor);
        }
        Stream.of(parts).forEach(part -> part.partOfSymbol.discard());
    }

    /** For each part, its rows that have one of the keys, in order, each with that key. */
    List<Pairs> scan(List<Part> history, TargetFields target, Job job) {
        List<Pairs> hits = history.stream().map(_ -> new Pairs(scratch)).toList();
        job.forEach(Part.rowCount(history), history.size(), part -> {
            Table table = history.get(part).table();
            scan(table, target.positionsIn(table), job.shareOf(history.size()), hits.get(part)::add);
        });
        return hits;
    }

    void discard() {
        keyOfRow.discard();
        Stream.of(matchers).forEach(SymbolMatcher::discard);
        Stream.of(folds).skip(1).forEach(LongIndex::discard);
    }

    private int part(int field, int number) {
        if (number == RowCursor.NULL) {
            return nullIsValue ? NULL_PART : NONE;
        }
        return matchers[field].representative(number) + 1;
    }

    private int fold(int field, IntArray cells) {
        LongIndex fold = LongIndex.of(scratch, keyOfRow.length(), keyOfRow.length());
        folds[field] = fold;
        int keyCount = 0;
        for (int row = 0; row < keyOfRow.length(); row++) {
            int start = keyOfRow.get(row);
            int part = part(field, cells.get(row));
            int key = fold.first(pair(start, part));
            if (key == LongIndex.NONE && start != NONE && part != NONE) {
                key = keyCount++;
                fold.add(pair(start, part), key);
            }
            keyOfRow.set(row, key);
        }
        return keyCount;
    }

    /** Narrows each block down field by field, so that most blocks are left after the first. */
    private void scanRows(RowCursor cursor, StoredParts[] parts, HitVisitor visitor) {
        int[] candidates = new int[RowCursor.BLOCK];
        int[] keys = new int[RowCursor.BLOCK];
        for (int first = 0, rows = cursor.next(); rows > 0; first += rows, rows = cursor.next()) {
            int left = 0;
            int[] numbers = parts[0].numbers(cursor);
            for (int row = 0; row < rows; row++) {
                int key = parts[0].of(numbers[row]);
                if (key != NONE) {
                    candidates[left] = row;
                    keys[left++] = key;
                }
            }
            for (int field = 1; field < parts.length && left > 0; field++) {
                left = narrow(field, parts[field], cursor, candidates, keys, left);
            }
            for (int i = 0; i < left; i++) {
                visitor.visit(first + candidates[i], keys[i]);
            }
        }
    }

    private int narrow(int field, StoredParts parts, RowCursor cursor, int[] candidates, int[] keys, int count) {
        int[] numbers = parts.numbers(cursor);
        int left = 0;
        for (int i = 0; i < count; i++) {
            int part = parts.of(numbers[candidates[i]]);
            int key = part == NONE ? NONE : folds[field].first(pair(keys[i], part));
            if (key != NONE) {
                candidates[left] = candidates[i];
                keys[left++] = key;
            }
        }
        return left;
    }

    /** The number of the empty text, or NULL. */
    private static int blankOf(Symbols symbols) {
        int[] blank = {RowCursor.NULL};
        symbols.forEach(
                (symbol, number) -> blank[0] = symbol.hasNumber() || symbol.textLength() > 0 ? blank[0] : number);
        return blank[0];
    }

    private static long pair(int start, int part) {
        return (long) start << Integer.SIZE | Integer.toUnsignedLong(part);
    }

    /** Which part of a key each symbol of one stored field is. */
    private final class StoredParts {
        private static final int[] NULLS =
                IntStream.generate(() -> RowCursor.NULL).limit(RowCursor.BLOCK).toArray();

        private final int blank;

        private final int position;
        private final SparseInts partOfSymbol;
        private boolean anyMatch;

        StoredParts(int field, int position, @Nullable Symbols stored) {
            this.position = position;

            partOfSymbol = stored != null && symbolCounts[field] > 0
                    ? match(field, stored)
                    : new SparseInts(new Marks(scratch, 0), scratch);
            blank = stored != null && nullIsBlank[field] ? blankOf(stored) : RowCursor.NULL;
        }

        private SparseInts match(int field, Symbols stored) {
            Marks matched = new Marks(scratch, stored.count());
            Marks firmlyTaken = new Marks(scratch, symbolCounts[field]);
            Pairs firm = new Pairs(scratch);
            Pairs loose = new Pairs(scratch);
            matchers[field].match(stored, (number, representative, match) -> {
                matched.add(number);
                if (match == SymbolMatcher.Match.FIRM) {
                    firm.add(number, representative + 1);
                    firmlyTaken.add(representative);
                } else if (match == SymbolMatcher.Match.LOOSE) {
                    loose.add(number, representative);
                }
            });
            SparseInts parts = new SparseInts(matched, scratch);
            firm.forEach(parts::set);
            loose.forEach((number, representative) -> {
                // A key stands for one stored value, but whole rows may hold any of those that read alike.
                if ((nullIsValue || !firmlyTaken.has(representative)) && parts.get(number) == 0) {
                    parts.set(number, representative + 1);
                }
            });
            anyMatch = matched.count() > 0;
            firmlyTaken.discard();
            firm.discard();
            loose.discard();
            return parts;
        }

        boolean canMatch() {
            return anyMatch || nullIsValue;
        }

        int[] numbers(RowCursor cursor) {
            return position < 0 ? NULLS : cursor.column(position);
        }

        int of(int number) {
            if (number == RowCursor.NULL || number == blank) {
                return nullIsValue ? NULL_PART : NONE;
            }
            int part = anyMatch ? partOfSymbol.get(number) : 0;
            return part == 0 ? NONE : part;
        }
    }
}
