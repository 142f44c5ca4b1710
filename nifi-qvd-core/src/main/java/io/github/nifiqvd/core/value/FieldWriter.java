package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import io.github.nifiqvd.core.table.ColumnBuilder;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.RowCursor;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns one field's values into symbols. Each method named after a kind of value returns an id for that value, and
 * {@link #append} adds a row with it: {@code field.append(field.integer(7))}. An id is for the next row alone, unless
 * it is passed through {@link #keep}. For one thread.
 */
public final class FieldWriter {
    /** The id of NULL. */
    public static final int NULL = RowCursor.NULL;

    /** Qlik reads integers of more digits as text. */
    static final int INTEGER_DIGITS = 14;

    private static final int NO_UNIT = Integer.MIN_VALUE;

    private final String name;
    private final WriteOptions options;
    private final ColumnBuilder column;
    private final FieldContents contents;
    private final KnownTexts knownTexts;
    private final @Nullable TextInterpreter interpreter;
    private final ValueSymbols symbols;
    private final Texts texts = new Texts();
    private final Moment moment = new Moment();

    /** The unit of the field's first value, if it has one. Values of that unit get their count for an id. */
    private int countedUnit = NO_UNIT;

    private @Nullable UnitCounts counts;

    FieldWriter(
            String name,
            ValueType declared,
            WriteOptions options,
            @Nullable TextRules rules,
            int fieldCount,
            Scratch scratch) {
        // A name that no header can hold is refused now, not after the last row.
        this.name = Field.named(name).name();
        this.options = options;
        column = new ColumnBuilder(scratch, fieldCount);
        contents = new FieldContents(declared, options);
        knownTexts = new KnownTexts(scratch);
        interpreter = rules == null ? null : new TextInterpreter(rules);
        symbols = new ValueSymbols(options, new SymbolBuffer());
    }

    public void append(long id) {
        boolean outdated = id > Integer.MAX_VALUE && !column.isCounting();
        column.append(outdated ? column.intern(Objects.requireNonNull(counts), id) : id);
    }

    /** For an id that was just returned: one that may be appended at any time and any number of times, or never. */
    public long keep(long id) {
        return column.keep(id);
    }

    public void append(long[] ids, int count) {
        if (counts == null || column.isCounting()) {
            column.append(ids, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            append(ids[i]);
        }
    }

    /**
     * Turns values of one of the units of {@link UnitCounts} into their ids, all at once. False, with nothing done, unless
     * the field counts that unit already and has nothing to learn from them.
     */
    public boolean turnIntoIds(int unit, long[] values, int count) {
        return unit == countedUnit
                && !(unit == UnitCounts.MICROS && contents.hasWholeDays())
                && Objects.requireNonNull(counts).countAll(values, count);
    }

    public long integer(long value) {
        if (!UnitCounts.isInteger(value, options) || (countedUnit != UnitCounts.INTEGERS && !contents.admitNumber(0))) {
            return plainText(Long.toString(value));
        }
        if (isCounted(UnitCounts.INTEGERS)) {
            return UnitCounts.ZERO + value;
        }
        return column.offer(symbols.integer(value));
    }

    /** Qlik has no NaN or infinities, so they are the texts {@code NaN}, {@code Infinity} and {@code -Infinity}. */
    public long number(double value) {
        if (!Double.isFinite(value)) {
            return plainText(Double.toString(value));
        }
        return contents.admitNumber(FieldContents.ANY_SCALE)
                ? column.offer(symbols.bare(value))
                : plainText(Digits.shortest(value));
    }

    /** The float 0.1 is 0.1, not the 0.10000000149011612 that it widens to. */
    public long singlePrecision(float value) {
        return number(Double.parseDouble(Float.toString(value)));
    }

    public long decimal(long unscaled, int scale) {
        if (!UnitCounts.isDecimal(unscaled, scale) || (countedUnit != scale && !contents.admitNumber(scale))) {
            return longDecimal(BigDecimal.valueOf(unscaled, scale));
        }
        if (isCounted(scale)) {
            return UnitCounts.ZERO + unscaled;
        }
        int known = column.find(Digits.toDouble(unscaled, scale));
        return known >= 0 ? known : column.offer(symbols.shortDecimal(unscaled, scale));
    }

    public long decimal(BigDecimal value) {
        int scale = value.scale();
        // Unlike unscaledValue, this makes no BigInteger.
        return value.precision() <= Digits.SAFE && Digits.isShort(0, scale)
                ? decimal(value.scaleByPowerOfTen(scale).longValue(), scale)
                : longDecimal(value);
    }

    private long longDecimal(BigDecimal value) {
        if (Math.abs((long) value.scale()) > Digits.LONGEST) {
            return plainText(value.toString());
        }
        String text = value.toPlainString();
        return isTextInteger(value) || !contents.admitNumber(Math.max(0, value.scale()))
                ? plainText(text)
                : anyNumber(value, text);
    }

    int spelledNumber(BigDecimal value, String text) {
        return isTextInteger(value) || !contents.admitSpelledNumber() ? plainText(text) : anyNumber(value, text);
    }

    /** A decimal without decimals is an integer: databases keep their long ids that way. */
    private boolean isTextInteger(BigDecimal value) {
        return value.scale() <= 0
                && (value.precision() - value.scale() > INTEGER_DIGITS
                        || (options.largeIntegersAsText() && value.longValue() != value.intValue()));
    }

    /** The column tells long decimals that round to one double apart by their digits, so those must be plain. */
    private int anyNumber(BigDecimal value, String text) {
        double number = value.doubleValue();
        if (value.signum() != 0 && !(Double.isFinite(number) && Math.abs(number) >= Double.MIN_NORMAL)) {
            return plainText(text);
        }
        return column.offer(symbols.dual(number, Digits.fit(value, number) ? text : value.toPlainString()));
    }

    public long date(long epochDay) {
        return admits(moment.set(epochDay, 0), ValueType.DATE, options.dateFormat()) && isCounted(UnitCounts.DAYS)
                ? UnitCounts.ZERO + epochDay
                : moment(moment, ValueType.DATE, options.dateFormat(), null);
    }

    /** A whole day of nanoseconds, which databases write as 24:00, is midnight. */
    public long time(long nanoOfDay) {
        moment.set(Moment.SERIAL_ZERO, Math.floorMod(nanoOfDay, Moment.NANOS_PER_DAY));
        return moment(moment, ValueType.TIME, options.timeFormat(), null);
    }

    /** Wall-clock time. Nanoseconds outside the day carry over into the days. */
    public long timestamp(long epochDay, long nanos) {
        long days = Math.floorDiv(nanos, Moment.NANOS_PER_DAY);
        moment.set(epochDay + days, nanos - days * Moment.NANOS_PER_DAY);
        boolean counted = admits(moment, ValueType.TIMESTAMP, options.timestampFormat())
                && moment.hasSerialOfItsOwn()
                && isCounted(UnitCounts.MICROS);
        return counted
                ? UnitCounts.ZERO + moment.epochDay() * UnitCounts.MICROS_PER_DAY + moment.nanoOfDay() / 1000
                : moment(moment, ValueType.TIMESTAMP, options.timestampFormat(), null);
    }

    int spelledMoment(Moment value, DatePattern pattern, String text) {
        ValueType type = !pattern.hasTime() ? ValueType.DATE : pattern.hasDate() ? ValueType.TIMESTAMP : ValueType.TIME;
        return moment(value, type, pattern, text);
    }

    private int moment(Moment value, ValueType type, DatePattern pattern, @Nullable String spelled) {
        if (!admits(value, type, pattern)) {
            return plainText(spelled != null ? spelled : value.toIso(type));
        }
        int known = value.isWholeMillis() ? column.find(value.serial()) : -1;
        return known >= 0 ? known : column.offer(symbols.moment(value, type, spelled));
    }

    private boolean admits(Moment value, ValueType type, DatePattern pattern) {
        return value.isInRange() && contents.admitMoment(type, pattern, value.nanoOfDay() == 0);
    }

    private boolean isCounted(int unit) {
        if (unit != countedUnit && !column.hasValues()) {
            countedUnit = unit;
            counts = new UnitCounts(unit, options, new SymbolBuffer());
            column.startCounting(counts);
        }
        return unit == countedUnit;
    }

    public long bool(boolean value) {
        return plainText(value ? "true" : "false");
    }

    /** As Base64 text. */
    public long binary(byte[] bytes, int start, int length) {
        byte[] text = Base64.getEncoder().encode(Arrays.copyOfRange(bytes, start, start + length));
        return text(text, 0, text.length);
    }

    public long text(String text) {
        int id = knownTexts.aim(text) ? knownTexts.find() : -1;
        return id >= 0 ? id : newText(text);
    }

    /** The text that {@link #knownTexts} is aimed at. */
    long aimedText() {
        int id = knownTexts.find();
        return id >= 0 ? id : newText(knownTexts.text());
    }

    /** UTF-8, which is never interpreted. */
    public long text(byte[] bytes, int start, int length) {
        String fault = texts.fault(bytes, start, length);
        if (fault != null) {
            throw refusal(fault);
        }
        contents.addText();
        return column.offer(symbols.text(bytes, start, length));
    }

    private int newText(String text) {
        String fault = Texts.fault(text);
        if (fault != null) {
            throw refusal(fault);
        }
        int id = interpreter == null ? plainText(text) : interpreter.intern(text, this);
        if (knownTexts.wants(text)) {
            id = (int) keep(id);
            knownTexts.add(id);
        }
        return id;
    }

    int plainText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        contents.addText();
        return column.offer(symbols.text(bytes, 0, bytes.length));
    }

    /** An error that names this field and the row that is being written. */
    public QvdException refusal(String fault) {
        return new QvdException("Field '" + name + "' in row " + (column.rowCount() + 1L) + " " + fault);
    }

    KnownTexts knownTexts() {
        return knownTexts;
    }

    ColumnBuilder column() {
        return column;
    }

    Field finish() {
        if (interpreter != null) {
            interpreter.requireMatched(name);
        }
        return contents.describe(name);
    }
}
