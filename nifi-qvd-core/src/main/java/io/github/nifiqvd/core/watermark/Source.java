package io.github.nifiqvd.core.watermark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.OffsetDateTime;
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
 */
public record Source(
        @Nullable String fingerprint, @Nullable String column, Position.@Nullable Type type, OffsetDateTime clock) {

    /** Sixteen hex digits. They are stored in tags, so the same parts must give the same digits in every release. */
    public static String fingerprintOf(List<String> parts) {
        UUID md5 = UUID.nameUUIDFromBytes(String.join("\0", parts).getBytes(UTF_8));
        return "%016x".formatted(md5.getMostSignificantBits() ^ md5.getLeastSignificantBits());
    }

    public Position.Time time() {
        return new Position.Time(clock.toLocalDateTime());
    }
}
