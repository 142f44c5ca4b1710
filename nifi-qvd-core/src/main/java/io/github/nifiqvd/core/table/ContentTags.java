package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.symbol.Symbol;
import java.util.List;
import java.util.stream.Stream;

/** Watches symbols go by, to tell which of Qlik's tags are true of them all. */
public final class ContentTags {
    private static final List<String> NEED_NUMBERS = List.of("$numeric", "$timestamp");
    private static final List<String> NEED_WHOLE_NUMBERS = List.of("$integer", "$date");

    private boolean number;
    private boolean fraction;
    private boolean text;
    private boolean beyondAscii;

    public void see(Symbol symbol) {
        if (symbol.hasNumber()) {
            number = true;
            fraction |= !symbol.isInt() && Math.rint(symbol.number()) != symbol.number();
        } else {
            text = true;
            beyondAscii = beyondAscii || !symbol.isAscii();
        }
    }

    void seeText() {
        text = true;
    }

    /** The tags that Qlik would derive, and then those of the given ones that still hold. */
    public List<String> addTo(List<String> tags) {
        Stream<String> derived =
                number ? Stream.of("$numeric", "$integer") : text ? Stream.of("$ascii", "$text") : Stream.empty();
        return keepTrue(Stream.concat(derived, tags.stream()).distinct().toList());
    }

    public List<String> keepTrue(List<String> tags) {
        return tags.stream().filter(tag -> !isFalse(tag)).toList();
    }

    private boolean isFalse(String tag) {
        return (NEED_NUMBERS.contains(tag) && text)
                || (NEED_WHOLE_NUMBERS.contains(tag) && (text || fraction))
                || (tag.equals("$text") && number)
                || (tag.equals("$ascii") && (number || beyondAscii));
    }
}
