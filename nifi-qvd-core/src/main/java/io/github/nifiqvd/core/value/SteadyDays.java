package io.github.nifiqvd.core.value;

import java.util.TimeZone;

/**
 * A zone's offset on each day near which its clocks do not change. Asking the zone takes a search through its history, so
 * the answers are remembered for all threads. They may race, since an entry is one int that is right by itself.
 */
final class SteadyDays {
    static final int UNSTEADY = Integer.MIN_VALUE;

    private static final int SLOT_BITS = 13;
    private static final int ROUND_BITS = 12;

    private static volatile SteadyDays latest = new SteadyDays(TimeZone.getDefault());

    private final TimeZone zone;

    /** The offset in seconds, above a number from 1 that tells which of the slot's days it is for. */
    private final int[] entries = new int[1 << SLOT_BITS];

    private SteadyDays(TimeZone zone) {
        this.zone = zone;
    }

    static SteadyDays of(TimeZone zone) {
        SteadyDays known = latest;
        if (!known.zone.equals(zone)) {
            known = new SteadyDays(zone);
            latest = known;
        }
        return known;
    }

    /** In milliseconds, or UNSTEADY. */
    int offset(long epochDay) {
        if (epochDay <= WallClock.FIRST_DAY) {
            return UNSTEADY;
        }
        long round = ((epochDay - WallClock.FIRST_DAY) >> SLOT_BITS) + 1;
        int slot = (int) epochDay & (entries.length - 1);
        int entry = entries[slot];

        if ((entry & ((1 << ROUND_BITS) - 1)) == round) {
            return (entry >> ROUND_BITS) * 1000;
        }
        int offset = zone.getOffset((epochDay - 1) * WallClock.MILLIS_PER_DAY);
        if (offset != zone.getOffset((epochDay + 2) * WallClock.MILLIS_PER_DAY)) {
            return UNSTEADY;
        }
        if (round < 1 << ROUND_BITS && offset % 1000 == 0) {
            entries[slot] = (offset / 1000) << ROUND_BITS | (int) round;
        }
        return offset;
    }
}
