package io.github.nifiqvd.core.watermark;

import io.github.nifiqvd.core.QvdException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A window as the attributes that travel with a change set. The first three are enough to make one by hand. */
public final class WindowAttributes {
    public static final String FULL = "qvd.delta.full";
    public static final String FROM = "qvd.delta.from";
    public static final String TO = "qvd.delta.to";
    public static final String REASON = "qvd.delta.reason";
    public static final String TYPE = "qvd.delta.type";
    public static final String COLUMN = "qvd.delta.column";
    public static final String CLOCK = "qvd.delta.clock";
    public static final String UPDATED = "qvd.delta.updated";
    public static final String SOURCE = "qvd.delta.source";
    public static final String INPUTS = "qvd.delta.inputs";
    public static final String INPUTS_VERSION = "qvd.delta.inputs.version";
    public static final String FLOOR = "qvd.delta.floor";
    public static final String UNSETTLED = "qvd.delta.unsettled";
    public static final Set<String> ALL = Set.of(
            FULL, FROM, TO, REASON, TYPE, COLUMN, CLOCK, UPDATED, SOURCE, INPUTS, INPUTS_VERSION, FLOOR, UNSETTLED);

    private final Map<String, String> attributes;

    private WindowAttributes(Map<String, String> attributes) {
        this.attributes = attributes;
    }

    public static Map<String, String> of(Window window) {
        Source source = window.source();
        WindowAttributes result = new WindowAttributes(new HashMap<>());
        result.put(FULL, window.isFull());
        result.put(FROM, window.from());
        result.put(TO, window.to());
        result.put(REASON, window.fullRead() == null ? null : window.fullRead().reason());
        result.put(TYPE, source.type() == null ? null : source.type().name().toLowerCase(Locale.ROOT));
        result.put(COLUMN, source.column());
        result.put(CLOCK, source.clock());
        result.putTime(FLOOR, source.floor());
        result.putTime(UPDATED, window.updated());
        result.put(SOURCE, source.fingerprint());
        result.putLines(UNSETTLED, window.unsettled());
        if (window.inputs() != null) {
            result.putLines(INPUTS, window.inputs().paths());
            result.put(INPUTS_VERSION, window.inputs().version());
        }
        return result.attributes;
    }

    /** The window that the attributes describe, if any. {@code now} stands in for a missing clock. */
    public static Optional<Window> parse(Map<String, String> attributes, OffsetDateTime now) {
        return Stream.of(FULL, FROM, TO).anyMatch(attributes::containsKey)
                ? Optional.of(new WindowAttributes(attributes).window(now))
                : Optional.empty();
    }

    private Window window(OffsetDateTime now) {
        Position.Type type = Objects.requireNonNullElse(
                get(TYPE, text -> Position.Type.valueOf(text.toUpperCase(Locale.ROOT))), Position.Type.TIME);
        boolean full = "true".equals(get(FULL, text -> matching(text.toLowerCase(Locale.ROOT), "true|false")));
        Position from = full ? null : get(FROM, type::parse);
        Position to = get(TO, type::parse);
        if (!full && (from == null || to == null)) {
            throw new QvdException("The window is incomplete: it needs " + List.of(FROM, TO) + " unless " + FULL
                    + " is true. Let all qvd.delta attributes pass from the processor that opened it to the merge.");
        }
        Source source = new Source(
                get(SOURCE, text -> matching(text, "[0-9a-f]{16}")),
                attributes.get(COLUMN),
                to == null && !attributes.containsKey(TYPE) ? null : type,
                Objects.requireNonNullElse(get(CLOCK, OffsetDateTime::parse), now),
                time(FLOOR));
        Window.Inputs inputs = lines(INPUTS).isEmpty()
                ? null
                : new Window.Inputs(lines(INPUTS), attributes.getOrDefault(INPUTS_VERSION, ""));
        return new Window(source, full ? reason() : null, from, to, time(UPDATED), inputs, lines(UNSETTLED));
    }

    private Start.Full reason() {
        return Stream.of(Start.Full.values())
                .filter(full -> full.reason().equals(attributes.get(REASON)))
                .findFirst()
                .orElse(Start.Full.FORCED);
    }

    private void put(String name, @Nullable Object value) {
        if (value != null) {
            attributes.put(name, value.toString());
        }
    }

    private void putTime(String name, @Nullable LocalDateTime time) {
        put(name, time == null ? null : new Position.Time(time));
    }

    private void putLines(String name, List<String> lines) {
        put(name, lines.isEmpty() ? null : String.join("\n", lines));
    }

    private @Nullable LocalDateTime time(String name) {
        return get(name, text -> Position.Type.TIME.parse(text).time().orElseThrow());
    }

    private List<String> lines(String name) {
        return attributes.getOrDefault(name, "").lines().toList();
    }

    private <T> @Nullable T get(String name, Function<String, T> parser) {
        String text = attributes.get(name);
        try {
            return text == null ? null : parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new QvdException(
                    "The attribute " + name + " holds '" + text + "', which is not what QueryDatabaseDelta or"
                            + " GetQvdWatermark set. Leave it as it was; times are written 2026-07-07 13:45:00.",
                    e);
        }
    }

    private static String matching(String text, String pattern) {
        if (!text.matches(pattern)) {
            throw new IllegalArgumentException("Expected " + pattern);
        }
        return text;
    }
}
