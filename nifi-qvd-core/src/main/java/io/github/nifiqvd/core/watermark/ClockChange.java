package io.github.nifiqvd.core.watermark;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * A jump that a run saw in the source's UTC offset. Around it, wall-clock times are out of order by up to its size:
 * after a jump back new rows carry old times, and after a jump forward a late commit looks that much later.
 *
 * @param until the wall-clock time after which times are in order again
 */
public record ClockChange(Duration size, LocalDateTime until) {

    /** The change that is pending after comparing the offset stored with the watermark with the source's clock. */
    static @Nullable ClockChange pending(
            @Nullable ClockChange known, @Nullable ZoneOffset stored, OffsetDateTime clock) {
        if (stored == null || stored.equals(clock.getOffset())) {
            return known;
        }
        Duration size = Duration.ofSeconds(
                Math.abs(stored.getTotalSeconds() - clock.getOffset().getTotalSeconds()));
        LocalDateTime until = clock.toLocalDateTime().plus(size);
        if (known == null) {
            return new ClockChange(size, until);
        }
        return new ClockChange(
                size.compareTo(known.size) > 0 ? size : known.size, until.isAfter(known.until) ? until : known.until);
    }
}
