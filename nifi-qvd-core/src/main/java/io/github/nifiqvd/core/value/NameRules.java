package io.github.nifiqvd.core.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * The three name controls. They apply in the order expression, dots, SQL, and no two fields end up with one name.
 *
 * @param expression from a name and its position, counted from 1, to a new name
 */
public record NameRules(boolean sqlCompatible, boolean removeDots, BiFunction<String, Integer, String> expression) {
    /** Changes only names that are empty or repeated. */
    public static final NameRules KEEP = new NameRules(false, false, (name, _) -> name);

    public List<String> apply(List<String> names) {
        List<String> wanted = new ArrayList<>(names.size());
        for (String name : names) {
            wanted.add(rename(name, wanted.size() + 1));
        }
        // A field whose name needs no change keeps it, even when an earlier one is renamed to the same.
        String[] result = new String[names.size()];
        Set<String> taken = new HashSet<>();
        for (boolean unchangedOnly : new boolean[] {true, false}) {
            for (int i = 0; i < result.length; i++) {
                String name = wanted.get(i);
                if (result[i] == null && (!unchangedOnly || name.equals(names.get(i))) && taken.add(key(name))) {
                    result[i] = name;
                }
            }
        }
        Map<String, Integer> lastSuffix = new HashMap<>();
        for (int i = 0; i < result.length; i++) {
            while (result[i] == null) {
                String name = wanted.get(i);
                String numbered = name + "_" + (lastSuffix.merge(key(name), 1, Integer::sum) + 1);
                if (taken.add(key(numbered))) {
                    result[i] = numbered;
                }
            }
        }
        return List.of(result);
    }

    private String rename(String original, int position) {
        String name = expression.apply(original, position);
        if (removeDots) {
            name = name.replace(".", "");
        }
        if (sqlCompatible) {
            StringBuilder kept = new StringBuilder();
            name.codePoints()
                    .filter(c -> c == '_' || Character.isLetterOrDigit(c))
                    .forEach(kept::appendCodePoint);
            name = kept.toString();
        }
        return name.isEmpty() ? "field_" + position : name;
    }

    /** Databases ignore case in names without quotes. */
    private String key(String name) {
        return sqlCompatible ? name.toUpperCase(Locale.ROOT) : name;
    }
}
