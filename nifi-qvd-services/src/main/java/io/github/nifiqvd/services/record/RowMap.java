package io.github.nifiqvd.services.record;

import it.unimi.dsi.fastutil.objects.AbstractObject2ObjectMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One record's values: an array under names that all the records of a file share. It becomes an ordinary map once a
 * processor adds or removes a field.
 */
final class RowMap extends AbstractMap<String, @Nullable Object> {
    /** The names in order, and where each one is. */
    static final class Names {
        private final String[] ordered;
        private final Object2IntOpenHashMap<String> positions;

        Names(List<String> names) {
            ordered = names.toArray(String[]::new);
            // Sparse, since there is a look-up for every cell.
            positions = new Object2IntOpenHashMap<>(ordered.length, 0.25f);
            positions.defaultReturnValue(-1);
            for (int i = 0; i < ordered.length; i++) {
                positions.put(ordered[i], i);
            }
        }
    }

    private final Names names;
    private final @Nullable Object[] values;
    private @Nullable Map<String, @Nullable Object> reshaped;

    /** Only a guess, so threads that read the record at once do no harm. */
    private int expected;

    RowMap(Names names, @Nullable Object[] values) {
        this.names = names;
        this.values = values;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object get(Object name) {
        if (reshaped != null) {
            return reshaped.get(name);
        }
        // Writers ask for the fields in order, and by the schema's own strings.
        int guess = expected;
        int position = guess < values.length && names.ordered[guess] == name ? guess : names.positions.getInt(name);
        expected = position + 1;
        return position < 0 ? null : values[position];
    }

    @Override
    public boolean containsKey(Object name) {
        return reshaped != null ? reshaped.containsKey(name) : names.positions.containsKey(name);
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super @Nullable Object> action) {
        if (reshaped != null) {
            reshaped.forEach(action);
        }
        for (int i = 0; reshaped == null && i < values.length; i++) {
            action.accept(names.ordered[i], values[i]);
        }
    }

    @Override
    public int size() {
        return reshaped != null ? reshaped.size() : values.length;
    }

    @Override
    public @Nullable Object put(String name, @Nullable Object value) {
        int position = reshaped != null ? -1 : names.positions.getInt(name);
        if (position < 0) {
            return reshape().put(name, value);
        }
        Object previous = values[position];
        values[position] = value;
        return previous;
    }

    @Override
    public @Nullable Object remove(Object name) {
        return containsKey(name) ? reshape().remove(name) : null;
    }

    private Map<String, @Nullable Object> reshape() {
        if (reshaped == null) {
            reshaped = new LinkedHashMap<>(this);
        }
        return reshaped;
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, @Nullable Object>> iterator() {
                return reshaped != null ? reshaped.entrySet().iterator() : new Entries();
            }

            @Override
            public int size() {
                return RowMap.this.size();
            }
        };
    }

    private final class Entries implements Iterator<Entry<String, @Nullable Object>> {
        private int next;

        @Override
        public boolean hasNext() {
            return next < values.length;
        }

        @Override
        public Entry<String, @Nullable Object> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            int position = next++;
            return new AbstractObject2ObjectMap.BasicEntry<String, @Nullable Object>(
                    names.ordered[position], values[position]) {
                @Override
                public @Nullable Object setValue(@Nullable Object replacement) {
                    value = replacement;
                    return put(key, replacement);
                }
            };
        }

        @Override
        public void remove() {
            RowMap.this.remove(names.ordered[next - 1]);
        }
    }
}
