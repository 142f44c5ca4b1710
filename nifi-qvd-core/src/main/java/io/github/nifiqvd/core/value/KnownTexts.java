package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.storage.Scratch;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;

/** The ids of a field's texts while they are few and short, which saves encoding and interpreting them again. */
final class KnownTexts {
    private static final int TEXTS_BEFORE_START = 256;
    private static final int MOST = 4096;
    private static final int LONGEST = 64;
    private static final int RESERVED_AT_ONCE = 64;
    private static final int BYTES_PER_TEXT = 3 * LONGEST;

    private final Scratch scratch;
    private final Object2IntOpenHashMap<String> ids = new Object2IntOpenHashMap<>(0, 0.4f);
    private int added;
    private long reserved;
    private boolean givenUp;

    KnownTexts(Scratch scratch) {
        this.scratch = scratch;
    }

    /** Negative if the text is not known. */
    int find(String text) {
        return ids.isEmpty() || text.length() > LONGEST ? -1 : ids.getOrDefault(text, -1);
    }

    void add(String text, int id) {
        if (givenUp || text.length() > LONGEST || ++added < TEXTS_BEFORE_START) {
            return;
        }
        if (ids.size() % RESERVED_AT_ONCE == 0) {
            if (ids.size() == MOST || !scratch.reserve(RESERVED_AT_ONCE * BYTES_PER_TEXT)) {
                giveUp();
                return;
            }
            reserved += RESERVED_AT_ONCE * BYTES_PER_TEXT;
        }
        ids.put(text, id);
    }

    private void giveUp() {
        givenUp = true;
        ids.clear();
        ids.trim();
        scratch.release(reserved);
    }
}
