package io.github.nifiqvd.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class SteadyDaysTest {
    private static final long MILLIS_PER_DAY = Duration.ofDays(1).toMillis();
    private static final Instant END = Instant.parse("2045-01-01T00:00:00Z");

    @Test
    void aSteadyDayHasOneOffsetThroughoutInEveryZone() {
        List<String> wrong = new ArrayList<>();
        for (String id : ZoneId.getAvailableZoneIds()) {
            TimeZone zone = TimeZone.getTimeZone(ZoneId.of(id));
            SteadyDays days = SteadyDays.of(zone);
            ZoneRules rules = ZoneId.of(id).getRules();
            ZoneOffsetTransition change =
                    rules.nextTransition(Instant.ofEpochMilli(WallClock.FIRST_DAY * MILLIS_PER_DAY));
            for (;
                    change != null && change.getInstant().isBefore(END);
                    change = rules.nextTransition(change.getInstant())) {
                for (int halfDays = -8; halfDays <= 8; halfDays++) {
                    long millis = change.getInstant().toEpochMilli() + halfDays * MILLIS_PER_DAY / 2;
                    int offset = days.offset(Math.floorDiv(millis, MILLIS_PER_DAY));
                    if (offset != SteadyDays.UNSTEADY && offset != zone.getOffset(millis)) {
                        wrong.add(id + " at " + Instant.ofEpochMilli(millis));
                    }
                }
            }
        }

        assertThat(wrong).isEmpty();
    }

    @Test
    void daysThatShareASlotKeepTheirOwnOffsets() {
        TimeZone zone = TimeZone.getTimeZone("America/St_Johns");
        SteadyDays days = SteadyDays.of(zone);

        new Random(1)
                .longs(200_000, WallClock.FIRST_DAY, 3_000_000)
                .forEach(day ->
                        assertThat(days.offset(day)).isIn(SteadyDays.UNSTEADY, zone.getOffset(day * MILLIS_PER_DAY)));
        assertThat(days.offset(LocalDate.of(2024, 7, 1).toEpochDay())).isEqualTo(-9_000_000);
    }
}
