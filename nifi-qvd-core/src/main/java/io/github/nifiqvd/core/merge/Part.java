package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.table.Table;
import java.util.List;

/**
 * One stored table of a target: its only one, or a segment.
 *
 * @param segment empty if the target has no segments
 * @param hasLoad whether it already holds this change set's rows
 */
public record Part(String segment, Table table, boolean hasLoad) {
    static long rowCount(List<Part> parts) {
        return parts.stream().mapToLong(part -> part.table().rows().count()).sum();
    }
}
