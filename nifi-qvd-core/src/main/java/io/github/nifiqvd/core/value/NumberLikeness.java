package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.symbol.Symbol;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * Compares a field's numbers as a Typed reader sees them. Qlik's parser leaves many a few bits off their text, so a
 * value that was read and is merged back need not have the stored number. For one thread.
 */
public final class NumberLikeness {
    private static final double MILLIS_PER_DAY = Moment.SECONDS_PER_DAY * 1000.0;
    private static final double TIME_NOISE = 0.06 / MILLIS_PER_DAY;
    private static final double FINE_TIME_NOISE = 0.007 / MILLIS_PER_DAY;
    private static final int TICKS_PER_MILLI = 64;

    /** A time this near to a whole millisecond may be read as that. */
    private static final int SNAPPING_TICKS = 4;

    private static final int NOISE_ULPS = 32;
    private static final int BUCKET_BITS = 8;
    /** MONEY has them whatever its format says. */
    private static final long CENTS = 2;

    private static final MathContext QLIK_DIGITS = new MathContext(14);

    private final boolean temporal;
    private final long mostDecimals;
    private final NumberText spelling;
    private final DateText dateText = new DateText();
    private final Moment moment = new Moment();
    private final Moment otherMoment = new Moment();

    public NumberLikeness(StoredKind kind) {
        FormatType claimed = FormatType.of(kind.field().format());
        temporal = kind.isTemporal();
        mostDecimals = claimed == FormatType.FIX || claimed == FormatType.MONEY
                ? kind.field().format().decimals() + CENTS
                : Long.MAX_VALUE;
        spelling = new NumberText(claimed == FormatType.MONEY);
    }

    /** The number that a text spells in the shortest way, else NaN. */
    public static double shortestNumber(Symbol text) {
        int length = text.textLength();
        byte[] bytes = text.bytes();
        boolean numeral = length > 0 && length <= Digits.LONGEST_SHORT;
        for (int at = text.textStart(); numeral && at < text.textStart() + length; at++) {
            numeral = bytes[at] >= '-' && bytes[at] <= '9';
        }
        BigDecimal digits = numeral ? Digits.parse(text.text()) : null;
        return digits != null && Digits.shortest(digits.doubleValue()).equals(text.text())
                ? digits.doubleValue()
                : Double.NaN;
    }

    /** Numbers that may be alike share the bucket at one end or the other of their {@link #noise}. */
    public long bucket(double number) {
        if (isTime(number)) {
            return timeBucket(number);
        }
        long rounded = (Symbol.keyOf(number) + (1 << (BUCKET_BITS - 1))) >> BUCKET_BITS << BUCKET_BITS;
        double middle = Double.longBitsToDouble(rounded);
        // Consecutive keys get consecutive buckets, which an index keeps close together.
        return middle == (int) middle ? (int) middle : rounded;
    }

    public double noise(double number) {
        if (isTime(number)) {
            return Moment.tellsMicros(number) ? FINE_TIME_NOISE : TIME_NOISE;
        }
        return Double.isFinite(number) && number != 0 ? NOISE_ULPS * Math.ulp(number) : 0;
    }

    /** A bulk insert can stamp hundreds of rows within a millisecond, which would crowd a single bucket. */
    private static long timeBucket(double serial) {
        long ticks = Math.round(serial * (MILLIS_PER_DAY * TICKS_PER_MILLI));
        long nearestMilli = (ticks + TICKS_PER_MILLI / 2) & -TICKS_PER_MILLI;
        return Math.abs(ticks - nearestMilli) > SNAPPING_TICKS && Moment.tellsMicros(serial) ? ticks : nearestMilli;
    }

    /** For two symbols whose numbers differ. */
    public boolean differByNoise(Symbol arriving, Symbol stored) {
        double number = stored.number();
        if (isTime(number) && isTime(arriving.number())) {
            return moment.setSymbol(arriving, false).isAt(otherMoment.setSymbol(stored, false));
        }
        if (!(Math.abs(arriving.number() - number) <= noise(number))) {
            return false;
        }
        // Where the format gives the text back, Qlik keeps only the number that it parsed.
        BigDecimal meant = meaning(stored);
        boolean misparsed = !stored.hasText() && meant.precision() > Digits.SAFE && meant.scale() > mostDecimals;
        return meaning(arriving).compareTo(misparsed ? meant.round(QLIK_DIGITS) : meant) == 0;
    }

    /** Whether the text says more than the number does, as {@code 0901} and {@code Jan} do. */
    public boolean isLabel(Symbol symbol) {
        return !temporal && !spelling.read(symbol) && !dateText.isFullDate(symbol);
    }

    private BigDecimal meaning(Symbol symbol) {
        return spelling.read(symbol) ? spelling.decimal() : BigDecimal.valueOf(symbol.number());
    }

    private boolean isTime(double number) {
        return temporal && Moment.inRange(number);
    }
}
