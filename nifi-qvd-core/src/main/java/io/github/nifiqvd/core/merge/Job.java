package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import java.util.function.IntConsumer;

/** The memory and the threads that one merge may use. */
public record Job(Scratch scratch, Workers workers) {
    /** Runs parts that together handle about so many cells. */
    void forEach(long cells, int parts, IntConsumer action) {
        workers.forCells(cells).forEach(parts, action);
    }

    /** For use inside one of several parts. */
    Job shareOf(int parts) {
        return new Job(scratch, workers.shareOf(parts));
    }
}
