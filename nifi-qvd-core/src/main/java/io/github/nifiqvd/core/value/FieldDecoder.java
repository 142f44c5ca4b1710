package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.table.Column;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Turns one field's symbols into values of the field's type. Ask {@link #isNull} first, and then the accessor that
 * goes with {@link #type}; {@link #text} goes with every type. For one thread.
 */
public final class FieldDecoder {
    private final ValueMode mode;
    private final FieldType natural;
    private final NumberRange range;
    private final int longestDual;
    private final boolean asString;
    private final FormatType claimed;
    private final @Nullable Display display;
    private final NumberText spelling;
    private final Moment moment = new Moment();

    /** Looks at every symbol, to decide the type. */
    public FieldDecoder(Column column, ValueMode mode, boolean asString) {
        this.mode = mode;
        this.asString = asString;
        Typing typing = new Typing(column);
        natural = typing.decide(mode);
        range = typing.range();
        longestDual = typing.longestDual();
        claimed = FormatType.of(column.field().format());
        display = mode == ValueMode.DISPLAY ? new Display(column.field().format()) : null;
        spelling = new NumberText(claimed == FormatType.MONEY);
    }

    public FieldType fieldType() {
        return asString ? FieldType.of(ValueType.STRING) : natural;
    }

    public ValueType type() {
        return fieldType().type();
    }

    /** For DATE and TIMESTAMP: whether all of the field lies in a time in which the clocks do not change. */
    public boolean isSteady(WallClock clock) {
        return range.isEmpty()
                || clock.isSteadyBetween(Moment.epochDayOf(range.least()), Moment.epochDayOf(range.greatest()));
    }

    /** For a field of numbers or times: the most bytes of text beside any of them. */
    public int longestDual() {
        return longestDual;
    }

    /** An empty text among numbers is NULL. */
    public boolean isNull(Symbol symbol) {
        return natural.type() != ValueType.STRING && !symbol.hasNumber();
    }

    /** For INT and LONG. */
    public long longValue(Symbol symbol) {
        return (long) (symbol.isInt() ? symbol.number() : doubleValue(symbol));
    }

    public double doubleValue(Symbol symbol) {
        boolean textKnowsBetter = mode == ValueMode.TYPED
                && symbol.hasText()
                && !symbol.isInt()
                && claimed != FormatType.INTERVAL
                && spelling.read(symbol);
        return textKnowsBetter ? spelling.value() : symbol.number();
    }

    /** For DECIMAL. The scale is the value's own, and at most the field's. */
    public BigDecimal decimal(Symbol symbol) {
        spelling.read(symbol);
        return spelling.decimal();
    }

    /** For DATE, TIME and TIMESTAMP. The result is overwritten by the next call. */
    public Moment moment(Symbol symbol) {
        return natural.type() == ValueType.DATE
                ? moment.set((long) symbol.number() + Moment.SERIAL_ZERO, 0)
                : moment.setSymbol(symbol, natural.type() == ValueType.TIME);
    }

    /** Whether {@link #text} is the symbol's own, so that its bytes can be copied. */
    public boolean textIsStored(Symbol symbol) {
        return natural.type() == ValueType.STRING
                && symbol.hasText()
                && (mode != ValueMode.CALCULATION || !symbol.hasNumber());
    }

    /** Outside Display mode, numbers are their shortest exact digits, and dates and times are ISO. */
    public String text(Symbol symbol) {
        if (textIsStored(symbol)) {
            return symbol.text();
        }
        return switch (natural.type()) {
            case STRING -> amongTexts(symbol.number());
            case INT, LONG -> Long.toString(longValue(symbol));
            case DOUBLE -> Digits.shortest(doubleValue(symbol));
            case DECIMAL -> Digits.shortest(decimal(symbol));
            case DATE, TIME, TIMESTAMP -> moment(symbol).toIso(natural.type());
        };
    }

    private String amongTexts(double number) {
        if (display != null) {
            return display.of(number);
        }
        if (mode == ValueMode.CALCULATION || !claimed.valueType().isTemporal() || !Moment.inRange(number)) {
            return Digits.shortest(number);
        }
        if (claimed == FormatType.TIME && number >= 0 && number <= 1) {
            return moment.setTimeSerial(number).toIso(ValueType.TIME);
        }
        boolean date = claimed == FormatType.DATE && number == Math.rint(number);
        return moment.setSerial(number).toIso(date ? ValueType.DATE : ValueType.TIMESTAMP);
    }

    /** For a type that the user imposes: the number that this one value is. Null for a date, a code or a word. */
    public @Nullable BigDecimal asNumber(Symbol symbol) {
        boolean spelled = mode == ValueMode.TYPED
                && textIsStored(symbol)
                && symbol.hasNumber()
                && Double.isFinite(symbol.number())
                && spelling.read(symbol);
        return spelled ? spelling.decimal() : Digits.parse(text(symbol));
    }

    /** For a type that the user imposes: the value as a serial or an ISO text. Null if it is neither. */
    public @Nullable Moment asMoment(Symbol symbol, boolean timeOfDay) {
        if (mode == ValueMode.DISPLAY || !symbol.hasNumber()) {
            return Moment.parseIso(text(symbol));
        }
        double serial = symbol.number();
        return Moment.inRange(serial) ? moment.setSymbol(symbol, timeOfDay && serial >= 0 && serial <= 1) : null;
    }
}
