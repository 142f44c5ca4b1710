package io.github.nifiqvd.core.watermark;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * All that a QVD's tags say about its last load.
 *
 * @param checked the LastChecked tag: the position if that is a time, else the clock before the read
 * @param updated the LastUpdated tag: the newest source time
 * @param position where to go on from; null if the source had no value to offer
 * @param floor a time before the position that rows stamped after the read may carry, if their zone is unknown
 * @param source the fingerprint of what was read; null if unknown, as after a script's run
 * @param edition changes whenever rows may have changed outside a window, as in a full read
 * @param offset the UTC offset of the source's clock
 */
public record Watermark(
        LocalDateTime checked,
        @Nullable LocalDateTime updated,
        @Nullable Position position,
        @Nullable LocalDateTime floor,
        @Nullable String source,
        @Nullable String edition,
        @Nullable ZoneOffset offset,
        @Nullable ClockChange clockChange,
        Repair repair) {

    /** What the public tags say on their own. */
    static Watermark ofScript(LocalDateTime checked, @Nullable LocalDateTime updated) {
        return new Watermark(checked, updated, new Position.Time(checked), null, null, null, null, null, Repair.NONE);
    }

    public Watermark revised(String newEdition, Repair newRepair) {
        return new Watermark(checked, updated, position, floor, source, newEdition, offset, clockChange, newRepair);
    }
}
