package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import io.github.nifiqvd.core.table.Counts;

/** Integers, short decimals, dates and timestamps as counts of their smallest unit. */
public final class UnitCounts implements Counts {
    /** The units beside the scales of decimals. Days and microseconds are counted from 1970. */
    public static final int INTEGERS = -1;

    public static final int DAYS = -2;
    public static final int MICROS = -3;

    /** Lifts every count above the ids. */
    static final long ZERO = 1L << 60;

    static final long MICROS_PER_DAY = Moment.NANOS_PER_DAY / 1000;

    /** The shapes. A timestamp at midnight has a whole serial, which is stored in fewer bytes. */
    private static final int WHOLE = 0;

    private static final int IN_SECONDS = 1;
    private static final int IN_MILLIS = 2;
    private static final int IN_MICROS = 3;

    /** The least integer of more than {@link FieldWriter#INTEGER_DIGITS}. */
    private static final long INTEGER_LIMIT = 100_000_000_000_000L;

    private final int unit;
    private final WriteOptions options;
    private final boolean isoTimestamps;
    private final ValueSymbols symbols;
    private final Moment moment = new Moment();

    UnitCounts(int unit, WriteOptions options, SymbolBuffer buffer) {
        this.unit = unit;
        this.options = options;
        isoTimestamps = unit == MICROS && options.timestampFormat().equals(WriteOptions.DEFAULT.timestampFormat());
        symbols = new ValueSymbols(options, buffer);
    }

    /** Whether an integer is stored as a number, and so can be counted. */
    static boolean isInteger(long value, WriteOptions options) {
        return value == (int) value
                || (!options.largeIntegersAsText() && value > -INTEGER_LIMIT && value < INTEGER_LIMIT);
    }

    static boolean isDecimal(long unscaled, int scale) {
        return Digits.isShort(unscaled, scale) && (scale > 0 || unscaled == (int) unscaled);
    }

    /** Turns numbers of units into counts. False, with nothing done, if any may not be one. */
    boolean countAll(long[] units, int size) {
        long least = 0;
        long greatest = 0;
        for (int i = 0; i < size; i++) {
            least = Math.min(least, units[i]);
            greatest = Math.max(greatest, units[i]);
        }
        if (!reaches(least) || !reaches(greatest)) {
            return false;
        }
        for (int i = 0; i < size; i++) {
            units[i] += ZERO;
        }
        return true;
    }

    /** Whether every number of units from zero to this one can be counted. */
    private boolean reaches(long units) {
        return switch (unit) {
            case INTEGERS -> isInteger(units, options);
            case DAYS -> moment(units).isInRange();
            case MICROS -> Moment.tellsMicros((double) (moment(units).epochDay() - Moment.SERIAL_ZERO));
            default -> isDecimal(units, unit);
        };
    }

    @Override
    public double number(long count) {
        return switch (unit) {
            case INTEGERS -> (double) (count - ZERO);
            case DAYS, MICROS -> moment(count - ZERO).serial();
            default -> Digits.toDouble(count - ZERO, unit);
        };
    }

    @Override
    public Symbol symbol(long count) {
        long units = count - ZERO;
        return switch (unit) {
            case INTEGERS -> symbols.integer(units);
            case DAYS -> symbols.moment(moment(units), ValueType.DATE, null);
            case MICROS -> symbols.moment(moment(units), ValueType.TIMESTAMP, null);
            default -> symbols.shortDecimal(units, unit);
        };
    }

    /** Bare ints have one shape, and ISO timestamps one for each of their lengths. */
    @Override
    public int shape(long count) {
        long units = count - ZERO;
        if (!isoTimestamps) {
            return unit == INTEGERS && units == (int) units ? WHOLE : NO_SHAPE;
        }
        if (units % 1_000_000 == 0) {
            return units % MICROS_PER_DAY == 0 ? WHOLE : IN_SECONDS;
        }
        return units % 1000 == 0 ? IN_MILLIS : IN_MICROS;
    }

    @Override
    public Counts buildingIn(SymbolBuffer buffer) {
        return new UnitCounts(unit, options, buffer);
    }

    private Moment moment(long units) {
        long day = unit == DAYS ? units : Math.floorDiv(units, MICROS_PER_DAY);
        return moment.set(day, unit == DAYS ? 0 : (units - day * MICROS_PER_DAY) * 1000);
    }
}
