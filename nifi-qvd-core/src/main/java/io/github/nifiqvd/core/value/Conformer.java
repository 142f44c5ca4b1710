package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.symbol.SameValue;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.SymbolBuffer;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives arriving values a stored field's kind and format, wherever that loses nothing. For one thread. */
public final class Conformer {
    private static final String PART = "(?:0?[1-9]|[1-3][0-9]|\\p{L}{3,9})";

    /** Not MySQL's 0000-00-00, which is no date in any spelling. */
    private static final Pattern SOME_DATE = Pattern.compile("(?:[12][0-9]{3}[./-]" + PART + "[./-]" + PART + "|" + PART
            + "[./ -]" + PART + ",?[./ -][0-9]{2,4})(?:[ T].*)?");

    private final StoredKind stored;
    private final NumberFormat format;
    private final boolean key;
    private final boolean restyles;
    private final FormatType arriving;
    private final Display display;
    private final DatePattern dates;
    private final SymbolBuffer result = new SymbolBuffer();
    private final Moment moment = new Moment();

    /** In a key, a text is a number only in one spelling, so that different keys stay different. */
    public Conformer(StoredKind stored, NumberFormat arrivingFormat, boolean key) {
        this.stored = stored;
        this.key = key;
        format = stored.field().format();
        restyles = !format.pattern().isEmpty() && !format.equals(arrivingFormat);
        arriving = FormatType.of(arrivingFormat);
        display = new Display(format);
        dates = new DatePattern(stored.hasTemporalFormat() ? format.pattern() : "");
    }

    /** The symbol itself if it stays as it is. Any other result is overwritten by the next call. */
    public Symbol conform(Symbol symbol) {
        if (!stored.hasNumbers()) {
            return stored.hasTexts() && symbol.hasNumber() ? toText(symbol) : symbol;
        }
        boolean unchanged = symbol.hasNumber()
                ? !restyles || !symbol.hasText() || SameValue.outdoesNumber(symbol)
                : symbol.textLength() == 0 || symbol.textLength() > Digits.LONGEST;
        if (unchanged) {
            return symbol;
        }
        Moment time = stored.isTemporal() ? readMoment(symbol) : null;
        if (time != null) {
            return toMoment(time, symbol);
        }
        if (stored.isTemporal()) {
            return notAMoment(symbol);
        }
        return stored.hasNumerals() || symbol.hasNumber() ? toNumber(symbol) : symbol;
    }

    /** A dual stays if its text alone would not tell its number. */
    private Symbol toText(Symbol symbol) {
        double number = symbol.number();
        if (!symbol.hasText()) {
            ValueType type = arriving.valueType();
            if (!type.isTemporal() || !Moment.inRange(number)) {
                return result.textOf(symbol);
            }
            boolean exact = type == ValueType.DATE ? number == Math.rint(number) : number >= 0 && number < 1;
            return result.text(moment.setSerial(number).toIso(exact ? type : ValueType.TIMESTAMP));
        }
        String text = symbol.text();
        BigDecimal digits = Digits.parse(text);
        boolean plain = digits == null
                ? Moment.parseIso(text) != null
                : digits.doubleValue() == number
                        && (!key || Digits.shortest(digits).equals(text));
        return plain ? result.textOf(symbol) : symbol;
    }

    private @Nullable Moment readMoment(Symbol symbol) {
        String text = symbol.text().strip();
        Moment time = Moment.parseIso(text);
        boolean lacksDate = time != null && text.charAt(2) == ':';
        if (time == null && !symbol.hasNumber()) {
            LocalDateTime parsed = dates.parse(text);
            lacksDate = parsed != null && !dates.hasDate();
            parsed = parsed == null ? stored.dateSpellings().parse(text) : parsed;
            time = parsed == null ? null : moment.set(parsed);
        }
        boolean timeOfDay = stored.type() == ValueType.TIME || FormatType.of(format) == FormatType.INTERVAL;
        return time != null
                        && Moment.inRange(time.serial())
                        && timeOfDay == lacksDate
                        && (!symbol.hasNumber() || symbol.number() == time.serial())
                ? time
                : null;
    }

    private Symbol toMoment(Moment time, Symbol symbol) {
        double serial = time.serial();
        if (!time.isWholeMillis()) {
            return result.dual(
                    serial, time.toIso(stored.type() == ValueType.TIME ? ValueType.TIME : ValueType.TIMESTAMP));
        }
        if (!stored.hasDuals() && (stored.hasTemporalFormat() || !symbol.hasNumber())) {
            return result.narrowest(serial);
        }
        String shown = display.of(serial);
        boolean showsAll = dates.canParse() && time.toLocalDateTime().equals(dates.parse(shown));
        return result.narrowest(serial, showsAll ? shown : symbol.text());
    }

    private Symbol notAMoment(Symbol symbol) {
        if (FormatType.of(format) == FormatType.INTERVAL) {
            return symbol.hasNumber() ? symbol : toNumber(symbol);
        }
        String text = symbol.text().strip();
        if (!symbol.hasNumber() && !stored.hasTexts() && SOME_DATE.matcher(text).matches()) {
            throw QvdException.of(
                    "field '%s' holds dates, and '%s' is spelled neither as ISO nor as the field's %s."
                            + " Have the Record Reader read it as a date, or convert it before merging.",
                    stored.field().name(),
                    symbol,
                    dates.canParse() ? "'" + format.pattern() + "'" : "other dates clearly are");
        }
        if (!stored.hasTemporalFormat()) {
            return toNumber(symbol);
        }
        BigDecimal serial = symbol.hasNumber() ? null : Digits.parse(text);
        return serial != null && Moment.isLikelyDate(serial.doubleValue())
                ? result.narrowest(serial.doubleValue())
                : symbol;
    }

    private Symbol toNumber(Symbol symbol) {
        String text = symbol.text();
        BigDecimal digits = symbol.hasNumber() ? Digits.parse(text) : readNumber(text);
        if (digits == null
                || (digits.scale() <= 0 && digits.precision() - digits.scale() > FieldWriter.INTEGER_DIGITS)) {
            return symbol;
        }
        double number = digits.doubleValue();
        boolean fits = Digits.fit(digits, number);
        if (symbol.hasNumber() ? number != symbol.number() : !fits && !text.equals(digits.toPlainString())) {
            return symbol;
        }
        if (!fits) {
            return Double.isFinite(number) && number != 0 ? result.dual(number, text) : symbol;
        }
        boolean shortest = Digits.shortest(digits).equals(text);
        String shown = format.pattern().isEmpty() || stored.hasTemporalFormat() ? text : display.of(number);
        if (!symbol.hasNumber()
                && (key || stored.type() == ValueType.STRING)
                && !shortest
                && !isFormatted(text, shown)) {
            return symbol;
        }
        boolean styled = !format.pattern().isEmpty() && means(shown, digits);
        return !stored.hasDuals() && (shortest || styled)
                ? result.narrowest(number)
                : result.narrowest(number, styled ? shown : text);
    }

    private boolean isFormatted(String text, String shown) {
        return !format.pattern().isEmpty() && text.equals(shown);
    }

    /** A comma before three digits can mean two numbers, and then only the field's own separators decide. */
    private @Nullable BigDecimal readNumber(String text) {
        BigDecimal plain = Digits.parse(text);
        boolean pointGroups = format.thousandsSeparator().equals(".");
        if (plain != null && !pointGroups) {
            return plain;
        }
        List<BigDecimal> meanings = Spellings.meanings(text, false);
        return meanings.stream()
                .filter(meaning -> meanings.size() == 1
                        || display.of(meaning.doubleValue()).equals(text))
                .findFirst()
                .orElse(plain);
    }

    private static boolean means(String text, BigDecimal number) {
        return Spellings.meanings(text, true).stream().anyMatch(meaning -> meaning.compareTo(number) == 0);
    }
}
