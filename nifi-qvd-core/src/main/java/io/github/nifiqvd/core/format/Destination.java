package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.Workers;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Takes a file in pieces. Any number of threads may prepare pieces, which are then delivered one at a time, in order. */
@FunctionalInterface
interface Destination {
    /** The piece stays as it is until it has been delivered. */
    Workers.Delivery prepare(ByteBuffer piece) throws IOException;
}
