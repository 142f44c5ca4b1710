package io.github.nifiqvd.core.value;

import java.time.Instant;
import java.time.LocalDate;
import java.time.zone.ZoneOffsetTransition;
import java.util.TimeZone;

/**
 * Converts between epoch milliseconds and the wall clock of the JVM's zone, as the {@code java.sql} types do but without
 * their calendar objects. It holds from 1901 on: before that, they and {@code java.time} part on offsets and calendar.
 */
public final class WallClock {
    /** The answer for a time that the clocks skipped. */
    public static final long SKIPPED = Long.MIN_VALUE;

    public static final long FIRST_DAY = LocalDate.of(1901, 1, 1).toEpochDay();

    static final long MILLIS_PER_DAY = Moment.SECONDS_PER_DAY * 1000L;

    private final TimeZone zone = TimeZone.getDefault();
    private final SteadyDays steadyDays = SteadyDays.of(zone);

    public static boolean covers(long epochMilli) {
        return epochMilli >= FIRST_DAY * MILLIS_PER_DAY;
    }

    Moment toMoment(long epochMilli, int nanoOfMilli, Moment result) {
        int steady = steadyDays.offset(Math.floorDiv(epochMilli, MILLIS_PER_DAY));
        long local = epochMilli + (steady != SteadyDays.UNSTEADY ? steady : zone.getOffset(epochMilli));
        return result.set(
                Math.floorDiv(local, MILLIS_PER_DAY), Math.floorMod(local, MILLIS_PER_DAY) * 1_000_000 + nanoOfMilli);
    }

    /** Whether the clocks do not change on this day or near it. */
    public boolean isSteadyAround(long epochDay) {
        return steadyDays.offset(epochDay) != SteadyDays.UNSTEADY;
    }

    /** Whether the clocks do not change on or near any day from the first to the last. */
    public boolean isSteadyBetween(long firstDay, long lastDay) {
        ZoneOffsetTransition change =
                zone.toZoneId().getRules().nextTransition(Instant.ofEpochMilli((firstDay - 2) * MILLIS_PER_DAY));
        return firstDay > FIRST_DAY
                && (change == null || change.getInstant().toEpochMilli() > (lastDay + 2) * MILLIS_PER_DAY);
    }

    /** Of an hour that the clocks repeat, the later one. */
    public long toEpochMilli(Moment moment) {
        long local = moment.epochDay() * MILLIS_PER_DAY + moment.nanoOfDay() / 1_000_000;
        int steady = steadyDays.offset(moment.epochDay());
        if (steady != SteadyDays.UNSTEADY) {
            return local - steady;
        }
        int after = zone.getOffset(local + MILLIS_PER_DAY);
        if (zone.getOffset(local - after) == after) {
            return local - after;
        }
        int before = zone.getOffset(local - MILLIS_PER_DAY);
        return zone.getOffset(local - before) == before ? local - before : SKIPPED;
    }
}
