package io.github.nifiqvd.core.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.value.Moment;
import io.github.nifiqvd.core.value.StoredKind;
import java.net.URLEncoder;

/** Which field decides a row's segment, and how. */
public record Segmentation(String field, By by) {
    public static final String NULL_SEGMENT = "NULL";

    private static final int LONGEST_NAME = 100;

    public enum By {
        YEAR,
        MONTH,
        DAY,
        VALUE
    }

    /** Whether a file's segment could be one of ours, or a script's, rather than another table with a longer name. */
    public boolean admits(String segment) {
        return by == By.VALUE || segment.equalsIgnoreCase(NULL_SEGMENT) || segment.matches("[0-9][0-9_.-]*");
    }

    /** Safe in any file name. Two values may share a segment, since rows are found by key wherever they are. */
    String segmentOf(Symbol value, StoredKind kind) {
        if (!value.hasNumber() && value.textLength() == 0) {
            return NULL_SEGMENT;
        }
        if (by != By.VALUE) {
            String day = moment(value, kind).toLocalDate().toString();
            return day.substring(
                    0, by == By.YEAR ? "2000".length() : by == By.MONTH ? "2000-01".length() : day.length());
        }
        String text = value.hasNumber() && kind.type().isTemporal() && Moment.inRange(value.number())
                ? moment(value, kind).toIso(kind.type())
                : value.toString();
        String encoded = URLEncoder.encode(text, UTF_8).replace("*", "%2A").replace(".", "%2E");
        return encoded.substring(0, Math.min(encoded.length(), LONGEST_NAME));
    }

    private Moment moment(Symbol value, StoredKind kind) {
        if (value.hasNumber()) {
            double serial = value.number();
            if (kind.isTemporal() ? Moment.inRange(serial) : Moment.isLikelyDate(serial)) {
                return new Moment().setSymbol(value, false);
            }
        }
        Moment spelled = Moment.parseIso(value.text());
        if (spelled == null) {
            throw QvdException.of(
                    "the Segment Field '%s' holds '%s', which is not a date. Choose a date field, or segment by Value.",
                    field, value);
        }
        return spelled;
    }
}
