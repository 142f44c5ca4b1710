package io.github.nifiqvd.core.value;

/** What all the numbers of a field have in common. */
final class NumberRange {
    private static final double EXACT_INTEGERS = 0x1p53;

    private double least = Double.POSITIVE_INFINITY;
    private double greatest = Double.NEGATIVE_INFINITY;
    private boolean whole = true;

    /** A NaN spreads to both ends, and so fails every test of range. */
    void add(double number) {
        if (number < least || Double.isNaN(number)) {
            least = number;
        }
        if (number > greatest || Double.isNaN(number)) {
            greatest = number;
        }
        if (whole && number != Math.rint(number)) {
            whole = false;
        }
    }

    double least() {
        return least;
    }

    double greatest() {
        return greatest;
    }

    boolean isEmpty() {
        return least > greatest;
    }

    boolean isWhole() {
        return whole;
    }

    boolean isFinite() {
        return Double.isFinite(least) && Double.isFinite(greatest);
    }

    boolean isCalendar() {
        return Moment.inRange(least) && Moment.inRange(greatest);
    }

    boolean isWithin(double from, double to) {
        return least >= from && greatest <= to;
    }

    ValueType narrowestType() {
        if (!whole || !isWithin(-EXACT_INTEGERS, EXACT_INTEGERS)) {
            return ValueType.DOUBLE;
        }
        return isWithin(Integer.MIN_VALUE, Integer.MAX_VALUE) ? ValueType.INT : ValueType.LONG;
    }
}
