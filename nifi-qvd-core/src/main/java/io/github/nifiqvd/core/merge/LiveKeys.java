package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * The keys that the source still has, read after the change set.
 *
 * @param keys has the key fields by name, or nothing else and in their order
 * @param scope null to judge every row
 */
public record LiveKeys(Table keys, @Nullable Scope scope) {
    /** Only rows whose field is at least the start, a number, an ISO date or a text, can be removed. */
    public record Scope(String field, String start) {}
}
