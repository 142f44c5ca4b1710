package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.symbol.Symbol;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/**
 * A wall-clock time with no zone, and its Qlik serial: days since 1899-12-30. A time of day falls on that day 0. It is
 * mutable, so that a million symbols need one object.
 */
public final class Moment {
    /** The epoch day of serial 0. */
    public static final long SERIAL_ZERO = -25_569;

    public static final int SECONDS_PER_DAY = 86_400;
    public static final long NANOS_PER_DAY = SECONDS_PER_DAY * 1_000_000_000L;

    /** How many neighbouring doubles still count as the serial of a text. */
    static final int NEIGHBOURS = 4;

    private static final long FIRST_SERIAL = LocalDate.of(1, 1, 1).toEpochDay() - SERIAL_ZERO;
    private static final long END_SERIAL = LocalDate.of(10_000, 1, 1).toEpochDay() - SERIAL_ZERO;

    private static final int END_MICROSECOND_SERIAL = 1 << 16;

    private static final int FIRST_LIKELY_SERIAL = 10_000;
    private static final int END_LIKELY_SERIAL = 100_000;
    private static final double MICROS_PER_DAY = SECONDS_PER_DAY * 1e6;
    private static final int ARITHMETIC_NOISE_MICROS = 5;
    private static final int NINE_DECIMALS_NOISE_MICROS = 50;

    private long epochDay;
    private long nanoOfDay;

    /** Times mostly come in order, so the last one's date is kept. */
    private LocalDate date = LocalDate.EPOCH;

    private long epochDayOfDate;

    /** Whether the serial falls in the years 1 to 9999. */
    public static boolean inRange(double serial) {
        return serial >= FIRST_SERIAL && serial < END_SERIAL;
    }

    /** Whether a number that nothing marks as a date is still taken for one: the years 1927 to 2173. */
    public static boolean isLikelyDate(double number) {
        return number >= FIRST_LIKELY_SERIAL && number < END_LIKELY_SERIAL;
    }

    /** Whether the doubles around this serial are less than a microsecond apart: up to the year 2079. */
    static boolean tellsMicros(double serial) {
        return Math.abs(serial) < END_MICROSECOND_SERIAL;
    }

    public static long epochDayOf(double serial) {
        return (long) Math.floor(serial) + SERIAL_ZERO;
    }

    public static double serial(long epochDay, long nanoOfDay) {
        double day = (double) (epochDay - SERIAL_ZERO);
        double serial = day + (double) nanoOfDay / NANOS_PER_DAY;
        // The last microseconds of a day must not round into the next.
        return serial < day + 1 ? serial : Math.nextDown(day + 1);
    }

    /** A date, a time or both. Null for any other text. */
    public static @Nullable Moment parseIso(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Moment moment = new Moment();
        return IsoText.parse(bytes, 0, bytes.length, moment) ? moment : null;
    }

    public Moment set(long epochDay, long nanoOfDay) {
        this.epochDay = epochDay;
        this.nanoOfDay = nanoOfDay;
        return this;
    }

    public Moment set(LocalDateTime time) {
        return set(time.toLocalDate().toEpochDay(), time.toLocalTime().toNanoOfDay());
    }

    /**
     * Rounds a serial that is in range to microseconds, or to the millisecond that it misses only through Qlik's
     * arithmetic or through having been printed with nine decimals.
     */
    public Moment setSerial(double serial) {
        double day = Math.floor(serial);
        double micros = (serial - day) * MICROS_PER_DAY;
        double nearestMilli = Math.rint(micros * 0.001) * 1000;
        double miss = Math.abs(micros - nearestMilli);
        boolean snap = miss <= ARITHMETIC_NOISE_MICROS
                || miss <= 2 * Math.ulp(serial) * MICROS_PER_DAY
                || (miss <= NINE_DECIMALS_NOISE_MICROS && Math.rint(serial * 1e9) / 1e9 == serial);
        return setRounded((long) day, (snap ? (long) nearestMilli : Math.round(micros)) * 1000);
    }

    /** The time of day of a serial, to the millisecond. Serial 1 is midnight. */
    public Moment setTimeSerial(double serial) {
        return set(SERIAL_ZERO, setSerial(serial).roundToMillis().nanoOfDay);
    }

    Moment roundToMillis() {
        return setRounded(epochDay - SERIAL_ZERO, (nanoOfDay + 500_000) / 1_000_000 * 1_000_000);
    }

    private Moment setRounded(long serialDay, long nanos) {
        if (nanos < NANOS_PER_DAY) {
            return set(serialDay + SERIAL_ZERO, nanos);
        }
        return serialDay + 1 < END_SERIAL
                ? set(serialDay + 1 + SERIAL_ZERO, 0)
                : set(serialDay + SERIAL_ZERO, NANOS_PER_DAY - 1000);
    }

    /** A symbol whose number is in range. An ISO text that agrees with the number has the digits that a double lacks. */
    public Moment setSymbol(Symbol symbol, boolean timeOfDay) {
        double serial = symbol.number();
        if (mayBeFinerThanMillis(symbol)
                && IsoText.parse(symbol.bytes(), symbol.textStart(), symbol.textLength(), this)
                && Math.abs(serial() - serial) <= NEIGHBOURS * Math.ulp(serial)
                && (!timeOfDay || epochDay == SERIAL_ZERO)) {
            return this;
        }
        return timeOfDay ? setTimeSerial(serial) : setSerial(serial);
    }

    private static boolean mayBeFinerThanMillis(Symbol symbol) {
        int end = symbol.textStart() + symbol.textLength();
        return symbol.textLength() > "00:00:00.000".length()
                && symbol.bytes()[end - 3] != ':'
                && symbol.bytes()[end - 4] != '.';
    }

    boolean isInRange() {
        return epochDay >= FIRST_SERIAL + SERIAL_ZERO && epochDay < END_SERIAL + SERIAL_ZERO;
    }

    public boolean isWholeMillis() {
        return nanoOfDay % 1_000_000 == 0;
    }

    /** Whether it is in whole microseconds, and no other such moment has its serial. For one in range. */
    boolean hasSerialOfItsOwn() {
        return tellsMicros((double) (epochDay - SERIAL_ZERO)) ? nanoOfDay % 1000 == 0 : isWholeMillis();
    }

    boolean isAt(Moment other) {
        return epochDay == other.epochDay && nanoOfDay == other.nanoOfDay;
    }

    public long epochDay() {
        return epochDay;
    }

    public long nanoOfDay() {
        return nanoOfDay;
    }

    public double serial() {
        return serial(epochDay, nanoOfDay);
    }

    public LocalDate toLocalDate() {
        if (epochDay != epochDayOfDate) {
            date = LocalDate.ofEpochDay(epochDay);
            epochDayOfDate = epochDay;
        }
        return date;
    }

    public LocalDateTime toLocalDateTime() {
        return LocalDateTime.of(toLocalDate(), LocalTime.ofNanoOfDay(nanoOfDay));
    }

    /** As the temporal type shows it, with a space before the time and with 0, 3, 6 or 9 decimals. */
    public String toIso(ValueType type) {
        return IsoText.format(this, type);
    }
}
