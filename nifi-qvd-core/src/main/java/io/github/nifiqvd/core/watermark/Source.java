package io.github.nifiqvd.core.watermark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a run knows about its source before it reads any row.
 *
 * @param fingerprint identifies the query, its columns and its watermark column; null if unknown
 * @param column the watermark column
 * @param type what the watermark is; null if there is none, and every run reads in full
 * @param clock the source's clock
 * @param floor the earliest time that a row stamped now may carry; null if rows are stamped by that clock
 */
public record Source(
        @Nullable String fingerprint,
        @Nullable String column,
        Position.@Nullable Type type,
        OffsetDateTime clock,
        @Nullable LocalDateTime floor) {
    private static final ZoneOffset WESTERNMOST = ZoneOffset.ofHours(-12);

    public Source(
            @Nullable String fingerprint, @Nullable String column, Position.@Nullable Type type, OffsetDateTime clock) {
        this(fingerprint, column, type, clock, null);
    }

    /** Sixteen hex digits. They are stored in tags, so the same parts must give the same digits in every release. */
    public static String fingerprintOf(List<String> parts) {
        UUID md5 = UUID.nameUUIDFromBytes(String.join("\0", parts).getBytes(UTF_8));
        return "%016x".formatted(md5.getMostSignificantBits() ^ md5.getLeastSignificantBits());
    }

    /** No data tells rows that are stamped in a zone behind the clock from old ones, nor their future from its past. */
    public Source inAnyZone() {
        return new Source(
                fingerprint,
                column,
                type,
                clock,
                clock.withOffsetSameInstant(WESTERNMOST).toLocalDateTime());
    }

    public Position.Time time() {
        return new Position.Time(clock.toLocalDateTime());
    }
}
