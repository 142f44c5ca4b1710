package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import io.github.nifiqvd.core.table.ColumnBuilder;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Turns one field's values into symbols. Each method named after a kind of value returns the id of that value's symbol,
 * and {@link #append} adds a row with it: {@code field.append(field.integer(7))}. An id may be appended any number of
 * times, so a dictionary entry is converted once. For one thread.
 */
public final class FieldWriter {
    /** The id of NULL. */
    public static final int NULL = -1;

    /** Qlik reads integers of more digits as text. */
    static final int INTEGER_DIGITS = 14;

    private static final long INTEGER_LIMIT = 100_000_000_000_000L;

    /** Beside the scales of decimals, the units that are counted. */
    private static final int DAYS = -1;

    private static final int INTEGERS = -2;

    private final String name;
    private final WriteOptions options;
    private final ColumnBuilder column;
    private final FieldContents contents;
    private final KnownTexts knownTexts;
    private final DenseIds denseIds;
    private final @Nullable TextInterpreter interpreter;
    private final SymbolBuffer symbol = new SymbolBuffer();
    private final byte[] digits = new byte[Math.max(Digits.LONGEST_SHORT, IsoText.LONGEST)];
    private final Moment moment = new Moment();
    private final Moment readBack = new Moment();

    FieldWriter(String name, ValueType declared, WriteOptions options, @Nullable TextRules rules, Scratch scratch) {

        knownTexts = new KnownTexts(scratch);
        // A name that no header can hold is refused now, not after the last row.
        this.name = Field.named(name).name();
        this.options = options;
        column = new ColumnBuilder(scratch);
        denseIds = new DenseIds(column, scratch);
        contents = new FieldContents(declared, options);
        interpreter = rules == null ? null : new TextInterpreter(rules);
    }

    public void append(int id) {
        denseIds.append(id);
    }

    public int integer(long value) {
        return denseIds.takes(value, INTEGERS)
                ? denseIds.ticket(value)
                : value == (int) value ? count(value, INTEGERS) : longInteger(value);
    }

    private int longInteger(long value) {
        boolean keepsNumber = !options.largeIntegersAsText() && value > -INTEGER_LIMIT && value < INTEGER_LIMIT;
        return keepsNumber ? shortDecimal(value, 0) : plainText(Long.toString(value));
    }

    /** A number of integers, of days, or of a decimal's smallest unit. */
    private int count(long number, int unit) {
        int id = internCount(number, unit);
        if (denseIds.isDueAfter(id)) {
            denseIds.start(number, unit, later -> internCount(later, unit));
        }
        return id;
    }

    private int internCount(long number, int unit) {
        if (unit == DAYS) {
            return moment(moment.set(number, 0), ValueType.DATE);
        }
        if (unit != INTEGERS) {
            return newShortDecimal(number, unit);
        }
        if (number != (int) number) {
            return options.largeIntegersAsText() ? plainText(Long.toString(number)) : newShortDecimal(number, 0);
        }
        return contents.admitNumber(0) ? intern(symbol.integer((int) number)) : plainText(Long.toString(number));
    }

    /** Qlik has no NaN or infinities, so they are the texts {@code NaN}, {@code Infinity} and {@code -Infinity}. */
    public int number(double value) {
        if (!Double.isFinite(value)) {
            return plainText(Double.toString(value));
        }
        if (!contents.admitNumber(FieldContents.ANY_SCALE)) {
            return plainText(Digits.shortest(value));
        }
        return intern(value == (int) value ? symbol.integer((int) value) : symbol.number(value));
    }

    /** The float 0.1 is 0.1, not the 0.10000000149011612 that it widens to. */
    public int singlePrecision(float value) {
        return number(Double.parseDouble(Float.toString(value)));
    }

    public int decimal(long unscaled, int scale) {
        return Digits.isShort(unscaled, scale) && (scale > 0 || unscaled == (int) unscaled)
                ? shortDecimal(unscaled, scale)
                : longDecimal(BigDecimal.valueOf(unscaled, scale));
    }

    public int decimal(BigDecimal value) {
        int scale = value.scale();
        // The detour through a double is exact for so few digits, and spares a BigInteger for every value.
        return value.precision() <= Digits.SAFE && Digits.isShort(0, scale)
                ? decimal(Digits.unscaled(value.doubleValue(), scale), scale)
                : longDecimal(value);
    }

    private int longDecimal(BigDecimal value) {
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

    private int shortDecimal(long unscaled, int scale) {
        return denseIds.takes(unscaled, scale) ? denseIds.ticket(unscaled) : count(unscaled, scale);
    }

    private int newShortDecimal(long unscaled, int scale) {
        if (!contents.admitNumber(scale)) {
            return plainText(BigDecimal.valueOf(unscaled, scale).toPlainString());
        }
        double number = Digits.toDouble(unscaled, scale);
        int known = column.find(number);
        if (known >= 0) {
            return known;
        }
        int start = Digits.write(unscaled, scale, digits);
        return dual(number, start, digits.length - start);
    }

    /** The column tells long decimals that round to one double apart by their digits, so those must be plain. */
    private int anyNumber(BigDecimal value, String text) {
        double number = value.doubleValue();
        if (value.signum() != 0 && !(Double.isFinite(number) && Math.abs(number) >= Double.MIN_NORMAL)) {
            return plainText(text);
        }
        return dual(number, Digits.fit(value, number) ? text : value.toPlainString());
    }

    public int date(long epochDay) {
        return denseIds.takes(epochDay, DAYS) ? denseIds.ticket(epochDay) : count(epochDay, DAYS);
    }

    /** A whole day of nanoseconds, which databases write as 24:00, is midnight. */
    public int time(long nanoOfDay) {
        return moment(moment.set(Moment.SERIAL_ZERO, Math.floorMod(nanoOfDay, Moment.NANOS_PER_DAY)), ValueType.TIME);
    }

    /** Wall-clock time. Nanoseconds outside the day carry over into the days. */
    public int timestamp(long epochDay, long nanos) {
        long days = Math.floorDiv(nanos, Moment.NANOS_PER_DAY);
        return moment(moment.set(epochDay + days, nanos - days * Moment.NANOS_PER_DAY), ValueType.TIMESTAMP);
    }

    public int date(LocalDate date) {
        return date(date.toEpochDay());
    }

    public int time(LocalTime time) {
        return time(time.toNanoOfDay());
    }

    public int timestamp(LocalDateTime time) {
        return moment(moment.set(time), ValueType.TIMESTAMP);
    }

    private int moment(Moment value, ValueType type) {
        return moment(value, type, options.format(type), null);
    }

    int spelledMoment(Moment value, DatePattern pattern, String text) {
        ValueType type = !pattern.hasTime() ? ValueType.DATE : pattern.hasDate() ? ValueType.TIMESTAMP : ValueType.TIME;
        return moment(value, type, pattern, text);
    }

    private int moment(Moment value, ValueType type, DatePattern pattern, @Nullable String spelled) {
        double serial = value.serial();
        if (!Moment.inRange(serial) || !contents.admitMoment(type, pattern, value.nanoOfDay() == 0)) {
            return plainText(spelled != null ? spelled : value.toIso(type));
        }
        if (value.nanoOfDay() % 1_000_000 == 0) {
            int known = column.find(serial);
            if (known >= 0) {
                return known;
            }
        } else if (!value.isAt(type == ValueType.TIME ? readBack.setTimeSerial(serial) : readBack.setSerial(serial))) {
            // Only an ISO text brings this time back, and its number must not be the one that another time has by
            // right.
            double own = readBack.serial() == serial ? neighbour(serial, value) : serial;
            return dual(own, 0, IsoText.write(value, type, digits));
        }
        if (spelled == null && pattern.equals(WriteOptions.DEFAULT.format(type))) {
            return dual(serial, 0, IsoText.write(value, type, digits));
        }
        return dual(serial, spelled != null ? spelled : pattern.format(value.toLocalDateTime()));
    }

    private double neighbour(double serial, Moment value) {
        boolean later = value.nanoOfDay() > readBack.nanoOfDay() && Math.nextUp(serial) < Math.floor(serial) + 1;
        return later ? Math.nextUp(serial) : Math.nextDown(serial);
    }

    private int dual(double number, String text) {
        return intern(number == (int) number ? symbol.dual((int) number, text) : symbol.dual(number, text));
    }

    /** The text is in {@link #digits}. */
    private int dual(double number, int start, int length) {
        return intern(
                number == (int) number
                        ? symbol.dual((int) number, digits, start, length)
                        : symbol.dual(number, digits, start, length));
    }

    public int bool(boolean value) {
        return plainText(value ? "true" : "false");
    }

    /** As Base64 text. */
    public int binary(byte[] bytes, int start, int length) {
        byte[] text = Base64.getEncoder().encode(Arrays.copyOfRange(bytes, start, start + length));
        return text(text, 0, text.length);
    }

    public int text(String text) {
        int id = knownTexts.find(text);
        return id >= 0 ? id : newText(text);
    }

    /** UTF-8, which is never interpreted. */
    public int text(byte[] bytes, int start, int length) {
        String fault = Texts.fault(bytes, start, length);
        if (fault != null) {
            throw refusal(fault);
        }
        contents.addText();
        return intern(symbol.text(bytes, start, length));
    }

    private int newText(String text) {
        String fault = Texts.fault(text);
        if (fault != null) {
            throw refusal(fault);
        }
        int id = interpreter == null ? plainText(text) : interpreter.intern(text, this);
        knownTexts.add(text, id);
        return id;
    }

    int plainText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        contents.addText();
        return intern(symbol.text(bytes, 0, bytes.length));
    }

    private int intern(Symbol value) {
        if (denseIds.hasWaitingRows()) {
            // The flush builds symbols of its own.
            Symbol kept = new SymbolBuffer().copyOf(value);
            denseIds.flush();
            return column.intern(kept);
        }
        return column.intern(value);
    }

    /** An error that names this field and the row that is being written. */
    public QvdException refusal(String fault) {
        return new QvdException("Field '" + name + "' in row " + (denseIds.rowCount() + 1L) + " " + fault);
    }

    ColumnBuilder column() {
        return column;
    }

    Field finish() {
        denseIds.finish();
        if (interpreter != null) {
            interpreter.requireMatched(name);
        }
        return contents.describe(name);
    }
}
