package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.symbol.Symbol;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one row of a change set asks for. */
public enum Operation {
    INSERT("i", "insert", "c", "r"),
    UPDATE("u", "update"),
    DELETE("d", "delete"),
    /** The row as it was before the update that follows. */
    BEFORE("b", "beforeimage"),
    TRUNCATE("t", "truncate");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> spellings;

    Operation(String... spellings) {
        this.spellings = List.of(spellings);
    }

    public static @Nullable Operation of(Symbol symbol) {
        String text = symbol.toString().strip().toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(each -> each.spellings.contains(text))
                .findFirst()
                .orElse(null);
    }
}
