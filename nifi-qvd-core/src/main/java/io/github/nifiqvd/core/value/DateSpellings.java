package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.value.pattern.DatePattern;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a field's dates are spelled, which Qlik often leaves out of its format. */
public final class DateSpellings {
    static final DateSpellings NONE = new DateSpellings(List.of());

    private static final List<String> TIMES = List.of("", " h:mm[:ss][.fff]", " h:mm[:ss][.fff] TT");

    /** These mean the same in every country. */
    private static final List<DatePattern> CLEAR = Stream.of("YYYY-M-D", "YYYY/M/D", "YYYY.M.D", "D-MMM-YYYY")
            .flatMap(day -> withTimes(day).stream())
            .toList();

    private static final List<List<DatePattern>> LOCAL = Stream.of(
                    "M/D/YYYY", "D/M/YYYY", "D.M.YYYY", "D-M-YYYY", "M-D-YYYY", "YYYYMMDD")
            .map(DateSpellings::withTimes)
            .toList();

    private final List<DatePattern> patterns;

    private DateSpellings(List<DatePattern> patterns) {
        this.patterns = patterns;
    }

    /** A local spelling counts if it gives a stored text its number, and none another. */
    static DateSpellings shownBy(Symbols sample) {
        List<DatePattern> patterns = new ArrayList<>(CLEAR);
        for (List<DatePattern> local : LOCAL) {
            DateSpellings spelling = new DateSpellings(local);
            boolean used = !sample.allMatch(symbol -> !symbol.hasNumber() || spelling.parse(symbol.text()) == null);
            if (used && sample.allMatch(spelling::agreesWith)) {
                patterns.addAll(local);
            }
        }
        return new DateSpellings(patterns);
    }

    /** Null unless the text has one meaning: {@code 1/1/2024} alone does not tell what {@code 2/1/2024} is. */
    @Nullable
    LocalDateTime parse(String text) {
        List<LocalDateTime> meanings = patterns.stream()
                .map(pattern -> pattern.parse(text))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return meanings.size() == 1 ? meanings.getFirst() : null;
    }

    private boolean agreesWith(Symbol symbol) {
        if (!symbol.hasNumber() || !symbol.hasText() || Moment.parseIso(symbol.text()) != null) {
            return true;
        }
        return Moment.inRange(symbol.number())
                && new Moment().setSerial(symbol.number()).toLocalDateTime().equals(parse(symbol.text()));
    }

    private static List<DatePattern> withTimes(String day) {
        return TIMES.stream().map(time -> new DatePattern(day + time)).toList();
    }
}
