package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.value.NameRules;
import io.github.nifiqvd.core.value.WriteOptions;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How records are written as QVDs.
 *
 * @param pinned whether the user chose the schema, so that values must take its types
 * @param workers finish each QVD, while records are taken by the calling thread alone
 * @param labels is asked once for each QVD
 */
public record QvdOutput(
        WriteOptions values,
        NameRules names,
        boolean pinned,
        Archive archive,
        @Nullable Path scratchFolder,
        Workers workers,
        Supplier<Label> labels) {

    /** What one QVD is called: inside itself, inside a zip, and through the FlowFile's attributes. */
    public record Label(TableInfo table, String entryName, Map<String, String> attributes) {}
}
