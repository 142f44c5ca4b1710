package io.github.nifiqvd.core.watermark;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The wall-clock hours that some zone on earth skips or repeats. A column without a zone may have been filled in any
 * zone, whatever the database's clock says. Starting earlier in these few hours of the year costs next to nothing.
 */
final class DaylightSaving {
    static final Duration SHIFT = Duration.ofHours(1);

    private static final Map<Year, Set<Hour>> HOURS = new ConcurrentHashMap<>();

    private record Hour(LocalDateTime start, LocalDateTime end) {}

    private DaylightSaving() {}

    static boolean mayChangeBetween(LocalDateTime from, LocalDateTime to) {
        for (Year year = Year.from(from); !year.isAfter(Year.from(to)); year = year.plusYears(1)) {
            for (Hour hour : HOURS.computeIfAbsent(year, DaylightSaving::hoursOf)) {
                if (!hour.start.isAfter(to) && !hour.end.isBefore(from)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Set<Hour> hoursOf(Year year) {
        Instant start = year.atDay(1).atStartOfDay().toInstant(ZoneOffset.MAX);
        Instant end = year.plusYears(1).atDay(1).atStartOfDay().toInstant(ZoneOffset.MIN);
        Set<Hour> hours = new HashSet<>();
        for (String zone : ZoneId.getAvailableZoneIds()) {
            ZoneRules rules = ZoneId.of(zone).getRules();
            for (ZoneOffsetTransition change = rules.nextTransition(start);
                    change != null && change.getInstant().isBefore(end);
                    change = rules.nextTransition(change.getInstant())) {
                LocalDateTime first = change.isGap() ? change.getDateTimeBefore() : change.getDateTimeAfter();
                hours.add(new Hour(first, first.plus(change.getDuration().abs())));
            }
        }
        return hours;
    }
}
