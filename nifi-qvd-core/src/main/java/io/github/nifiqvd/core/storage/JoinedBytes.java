package io.github.nifiqvd.core.storage;

import java.nio.ByteBuffer;
import java.util.List;

/** Several runs of bytes seen as one, without copying any. */
public final class JoinedBytes implements Bytes {
    private final List<Bytes> parts;

    /** Where each part starts, and then where the last one ends. */
    private final long[] starts;

    public JoinedBytes(List<Bytes> all) {
        parts = all.stream().filter(part -> part.size() > 0).toList();
        starts = new long[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            starts[part + 1] = starts[part] + parts.get(part).size();
        }
    }

    @Override
    public long size() {
        return starts[parts.size()];
    }

    @Override
    public void read(long position, ByteBuffer into) {
        Sections.read(
                parts.size(),
                part -> starts[part],
                position,
                into,
                (part, offset) -> parts.get(part).read(offset, into));
    }
}
