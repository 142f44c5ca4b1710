package io.github.nifiqvd.core.watermark;

import java.math.BigInteger;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How watermarks are stored, and how far before them a run starts in order to catch late commits.
 *
 * @param zone the zone in which the source writes its times; null to go by the source's own clock
 */
public record WatermarkPolicy(
        DeltaTags tags,
        Duration bufferTime,
        long bufferCount,
        @Nullable ZoneId zone) {
    public static final WatermarkPolicy DEFAULT =
            new WatermarkPolicy(DeltaTags.DEFAULT, Duration.ofMinutes(10), 1000, null);

    /** The time of a source that has no clock of its own. */
    public OffsetDateTime now(Clock clock) {
        return OffsetDateTime.ofInstant(clock.instant(), Objects.requireNonNullElse(zone, clock.getZone()));
    }

    /** Where the stored position lets a read of this source start. */
    public Start resume(Watermark stored, Source source) {
        if (stored.source() != null
                && source.fingerprint() != null
                && !stored.source().equals(source.fingerprint())) {
            return Start.Full.OTHER_SOURCE;
        }
        if (source.type() == null) {
            return Start.Full.NO_COLUMN;
        }
        Position watermark = stored.position();
        if (watermark == null || watermark.type() != source.type()) {
            return Start.Full.NO_POSITION;
        }
        Position position = switch (watermark) {
            case Position.Time time -> new Position.Time(lessBuffer(time.value(), clockChange(stored, source)));
            case Position.Whole whole -> new Position.Whole(whole.value().subtract(BigInteger.valueOf(bufferCount)));
            case Position.Text text ->
                text.time().map(time -> text.at(lessBuffer(time, null))).orElse(text);
        };
        // Rows that are stamped now would lie before the start, or have less than the buffer to commit in.
        boolean ahead = position instanceof Position.Time start
                && start.value().plus(bufferTime).isAfter(source.time().value());
        if (ahead) {
            return Start.Full.AHEAD;
        }
        Position floor =
                stored.floor() == null ? position : watermark.at(stored.floor().minus(bufferTime));
        return new Start.From(position.orEarlier(floor), watermark);
    }

    /** The watermark that a window leaves behind. */
    public Watermark advance(@Nullable Watermark stored, Window window, @Nullable String edition, Repair repair) {
        Source source = window.source();
        LocalDateTime checked = (window.to() instanceof Position.Time time ? time : source.time()).value();
        ClockChange change =
                stored != null && window.to() instanceof Position.Time ? clockChange(stored, source) : null;
        boolean wellBehind = change == null || checked.minus(bufferTime).isAfter(change.until());
        return new Watermark(
                checked,
                window.updated() == null && !window.isFull() && stored != null ? stored.updated() : window.updated(),
                window.to(),
                floorBelow(window.to(), source.floor()),
                source.fingerprint(),
                edition,
                source.clock().getOffset(),
                wellBehind ? null : change,
                repair);
    }

    private static @Nullable LocalDateTime floorBelow(@Nullable Position position, @Nullable LocalDateTime floor) {
        return position != null
                        && floor != null
                        && position.time().filter(floor::isBefore).isPresent()
                ? floor
                : null;
    }

    private LocalDateTime lessBuffer(LocalDateTime watermark, @Nullable ClockChange change) {
        LocalDateTime start = watermark.minus(bufferTime);
        Duration shift = change == null ? Duration.ZERO : change.size();
        if (shift.compareTo(DaylightSaving.SHIFT) < 0 && DaylightSaving.mayChangeBetween(start, watermark)) {
            shift = DaylightSaving.SHIFT;
        }
        return start.minus(shift);
    }

    private static @Nullable ClockChange clockChange(Watermark stored, Source source) {
        return ClockChange.pending(stored.clockChange(), stored.offset(), source.clock());
    }
}
