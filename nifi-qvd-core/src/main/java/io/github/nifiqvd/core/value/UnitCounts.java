package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.table.Counts;

/** Integers, short decimals, dates and timestamps as counts of their smallest unit. */
final class UnitCounts implements Counts {
    /** The units beside the scales of decimals. Days and microseconds are counted from 1970. */
    static final int INTEGERS = -1;

    static final int DAYS = -2;
    static final int MICROS = -3;

    /** Lifts every count above the ids. */
    static final long ZERO = 1L << 60;

    static final long MICROS_PER_DAY = Moment.NANOS_PER_DAY / 1000;

    private final int unit;
    private final ValueSymbols symbols;
    private final Moment moment = new Moment();

    UnitCounts(int unit, WriteOptions options) {
        this.unit = unit;
        symbols = new ValueSymbols(options);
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

    private Moment moment(long units) {
        long day = unit == DAYS ? units : Math.floorDiv(units, MICROS_PER_DAY);
        return moment.set(day, unit == DAYS ? 0 : (units - day * MICROS_PER_DAY) * 1000);
    }
}
