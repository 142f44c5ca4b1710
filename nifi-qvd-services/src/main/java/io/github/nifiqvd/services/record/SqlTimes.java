package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.value.FieldDecoder;
import io.github.nifiqvd.core.value.Moment;
import io.github.nifiqvd.core.value.ValueType;
import io.github.nifiqvd.core.value.WallClock;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Optional;
import org.apache.nifi.serialization.record.field.StandardFieldConverterRegistry;
import org.jspecify.annotations.Nullable;

/**
 * Wall-clock times as the {@code java.sql} objects of records, which are instants in the JVM's zone. A time that such
 * an object would show with other digits has none.
 */
@SuppressWarnings("JavaUtilDate")
final class SqlTimes {
    private final WallClock clock = new WallClock();

    boolean surelyHoldsAll(FieldDecoder field) {
        return field.type() != ValueType.TIME && field.isSteady(clock);
    }

    /** A quick test of a date's or timestamp's serial, which spares nearly all of them the full conversion. */
    boolean surelyHolds(double serial) {
        return clock.isSteadyAround(Moment.epochDayOf(serial));
    }

    @Nullable
    Object of(Moment moment, ValueType type) {
        return switch (type) {
            case DATE -> moment.nanoOfDay() == 0 ? date(moment) : null;
            case TIME -> moment.epochDay() == Moment.SERIAL_ZERO ? time(moment) : null;
            default -> timestamp(moment);
        };
    }

    /** NiFi shows a date sometimes by the old calendar classes and sometimes by the new, so both must agree. */
    private @Nullable Date date(Moment moment) {
        long midnight = moment.epochDay() < WallClock.FIRST_DAY ? WallClock.SKIPPED : clock.toEpochMilli(moment);
        if (midnight != WallClock.SKIPPED) {
            return new Date(midnight);
        }
        LocalDate day = moment.toLocalDate();
        ZoneId zone = ZoneId.systemDefault();
        Date date = new Date(Math.max(
                Date.valueOf(day).getTime(), day.atStartOfDay(zone).toInstant().toEpochMilli()));
        boolean agree = convert(date, LocalDateTime.class).toLocalDate().equals(day)
                && convert(date, LocalDate.class).equals(day);
        return agree ? date : null;
    }

    private @Nullable Time time(Moment moment) {
        long millis = clock.toEpochMilli(new Moment().set(0, moment.nanoOfDay()));
        return millis == WallClock.SKIPPED || !moment.isWholeMillis() ? null : new Time(millis);
    }

    private @Nullable Timestamp timestamp(Moment moment) {
        if (moment.epochDay() < WallClock.FIRST_DAY) {
            LocalDateTime time = moment.toLocalDateTime();
            Timestamp timestamp = convert(time, Timestamp.class);
            boolean skipped =
                    ZoneId.systemDefault().getRules().getValidOffsets(time).isEmpty();
            return !skipped && convert(timestamp, LocalDateTime.class).equals(time) ? timestamp : null;
        }
        long millis = clock.toEpochMilli(moment);
        if (millis == WallClock.SKIPPED) {
            return null;
        }
        Timestamp timestamp = new Timestamp(millis);
        timestamp.setNanos((int) (moment.nanoOfDay() % 1_000_000_000));
        return timestamp;
    }

    /** The wall clock of a record's date or time, or of a number or text that a schema declares to be one. */
    static Moment toMoment(Object value, ValueType type) {
        if (value instanceof Time
                || value instanceof LocalTime
                || (type == ValueType.TIME && value instanceof Number)) {
            return new Moment()
                    .set(Moment.SERIAL_ZERO, convert(value, LocalTime.class).toNanoOfDay());
        }
        if (value instanceof Date
                || value instanceof LocalDate
                || (type == ValueType.DATE && value instanceof Number)) {
            return new Moment().set(convert(value, LocalDate.class).toEpochDay(), 0);
        }
        return new Moment().set(convert(value, LocalDateTime.class));
    }

    /** For old times NiFi's own conversion is used, because it differs between versions. */
    static <T> T convert(Object value, Class<T> type) {
        return StandardFieldConverterRegistry.getRegistry()
                .getFieldConverter(type)
                .convertField(value, Optional.empty(), "");
    }
}
