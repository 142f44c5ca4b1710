package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import io.github.nifiqvd.core.value.pattern.NumberPattern;
import org.jspecify.annotations.Nullable;

/** Shows values as Qlik does under one field's {@code NumberFormat}. For one thread. */
public final class Display {
    /** An interval of more days than the calendar has is shown as a plain number. */
    private static final double LONGEST_INTERVAL = 1e7;

    private final FormatType type;
    private final @Nullable DatePattern dates;
    private final NumberPattern numbers;
    private final Moment moment = new Moment();

    public Display(NumberFormat format) {
        if ((format.pattern() + format.decimalSeparator() + format.thousandsSeparator()).length()
                > Limits.PATTERN_LENGTH) {
            throw QvdException.of(
                    "A field's display pattern is longer than the limit of %,d characters. Read the QVD in Typed mode, or store it with another format.",
                    Limits.PATTERN_LENGTH);
        }
        type = FormatType.of(format);
        DatePattern iso = switch (type) {
            case DATE -> DatePattern.ISO_DATE;
            case TIME, INTERVAL -> DatePattern.ISO_TIME;
            case TIMESTAMP -> DatePattern.ISO_TIMESTAMP;
            default -> null;
        };
        dates = iso == null || format.pattern().isEmpty() ? iso : new DatePattern(format.pattern());
        numbers = new NumberPattern(
                dates == null ? format.pattern() : "", format.decimalSeparator(), format.thousandsSeparator());
    }

    public String of(Symbol symbol) {
        return symbol.hasText() ? symbol.text() : of(symbol.number());
    }

    public String of(double number) {
        if (dates != null && type == FormatType.INTERVAL && Math.abs(number) < LONGEST_INTERVAL) {
            return dates.formatInterval(number);
        }
        if (dates == null || !Moment.inRange(number)) {
            return numbers.format(number);
        }
        if (!dates.hasTime()) {
            moment.setSerial(Math.floor(number));
        } else if (dates.fractionDigits() > 3) {
            moment.setSerial(number);
        } else {
            moment.setSerial(number).roundToMillis();
        }
        return dates.format(moment.toLocalDateTime());
    }
}
