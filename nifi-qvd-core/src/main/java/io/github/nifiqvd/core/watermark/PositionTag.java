package io.github.nifiqvd.core.watermark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Our own tag: {@code NifiDelta_<LastChecked time>_v1}, then {@code _name_value} pairs of lower-case letters and digits.
 * This is stored data, described in docs/incremental.md. A later release may add pairs that are safe to ignore; any
 * other change needs a new version. What comes before the version never changes.
 */
final class PositionTag {
    static final String NAME = "NifiDelta";

    private static final String VERSION = "v1";
    private static final HexFormat HEX = HexFormat.of();
    private static final int MAX_DIGITS = 1000;

    private PositionTag() {}

    /** How every tag begins that was written together with this LastChecked time. */
    static String prefix(LocalDateTime checked) {
        return NAME + "_" + DeltaTags.TIME.format(checked) + "_";
    }

    static String write(Watermark watermark) {
        Map<String, String> pairs = new LinkedHashMap<>();
        switch (watermark.position()) {
            case null -> {}
            case Position.Time time -> pairs.put("time", DeltaTags.TIME.format(time.value()));
            case Position.Whole whole -> pairs.put("number", signed(whole.value()));
            case Position.Text text -> pairs.put("text", escape(text.value()));
        }
        if (watermark.floor() != null) {
            pairs.put("floor", DeltaTags.TIME.format(watermark.floor()));
        }
        if (watermark.source() != null) {
            pairs.put("source", watermark.source());
        }
        if (watermark.edition() != null) {
            pairs.put("edition", watermark.edition());
        }
        if (watermark.offset() != null) {
            pairs.put("offset", signed(watermark.offset().getTotalSeconds()));
        }
        if (watermark.clockChange() != null) {
            pairs.put("shift", signed(watermark.clockChange().size().toSeconds()));
            pairs.put("until", DeltaTags.TIME.format(watermark.clockChange().until()));
        }
        Repair repair = watermark.repair();
        if (repair.due()) {
            pairs.put("repair", "1");
        }
        if (!repair.suspects().isEmpty()) {
            pairs.put("suspects", join(repair.suspects()));
        }
        if (!repair.excused().isEmpty()) {
            pairs.put("excused", join(repair.excused()));
        }
        StringBuilder tag = new StringBuilder(prefix(watermark.checked())).append(VERSION);
        pairs.forEach((name, value) -> tag.append('_').append(name).append('_').append(value));
        return tag.toString();
    }

    /** A tag of another version, or one that was edited, gives no position. The full read that follows loses nothing. */
    static Watermark read(String tag, LocalDateTime checked, @Nullable LocalDateTime updated) {
        Watermark unusable = new Watermark(checked, updated, null, null, null, null, null, null, Repair.NONE);
        String[] words = tag.substring(prefix(checked).length()).split("_", -1);
        if (!words[0].equals(VERSION) || words.length % 2 == 0) {
            return unusable;
        }
        Map<String, String> pairs = new HashMap<>();
        for (int i = 1; i < words.length; i += 2) {
            pairs.put(words[i], words[i + 1]);
        }
        try {
            return new Watermark(
                    checked,
                    updated,
                    position(pairs),
                    value(pairs, "floor", PositionTag::time),
                    pairs.get("source"),
                    pairs.get("edition"),
                    value(
                            pairs,
                            "offset",
                            text -> ZoneOffset.ofTotalSeconds(number(text).intValueExact())),
                    value(pairs, "shift", text -> clockChange(text, pairs.getOrDefault("until", ""))),
                    new Repair(pairs.containsKey("repair"), split(pairs.get("suspects")), split(pairs.get("excused"))));
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException | IndexOutOfBoundsException _) {
            return unusable;
        }
    }

    private static @Nullable Position position(Map<String, String> pairs) {
        if (pairs.containsKey("time")) {
            return new Position.Time(time(pairs.get("time")));
        }
        if (pairs.containsKey("number")) {
            return new Position.Whole(number(pairs.get("number")));
        }
        return value(pairs, "text", text -> new Position.Text(unescape(text)));
    }

    private static ClockChange clockChange(String seconds, String until) {
        Duration size = Duration.ofSeconds(number(seconds).abs().intValueExact());
        return new ClockChange(size, time(until));
    }

    private static LocalDateTime time(String text) {
        return LocalDateTime.parse(text, DeltaTags.TIME);
    }

    private static <T> @Nullable T value(Map<String, String> pairs, String name, Function<String, T> parser) {
        String text = pairs.get(name);
        return text == null ? null : parser.apply(text);
    }

    private static String signed(Number number) {
        return number.toString().replace('-', 'm');
    }

    private static BigInteger number(String text) {
        if (text.length() > MAX_DIGITS) {
            throw new NumberFormatException("Too many digits");
        }
        return new BigInteger(text.replace('m', '-'));
    }

    /** Digits stay readable; every other UTF-8 byte becomes {@code x} and two hex digits. */
    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (byte b : text.getBytes(UTF_8)) {
            escaped.append(b >= '0' && b <= '9' ? Character.toString(b) : "x" + HEX.toHexDigits(b));
        }
        return escaped.toString();
    }

    private static String unescape(String escaped) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int i = 0;
        while (i < escaped.length()) {
            boolean hex = escaped.charAt(i) == 'x';
            bytes.write(hex ? HexFormat.fromHexDigits(escaped, i + 1, i + 3) : escaped.charAt(i));
            i += hex ? 3 : 1;
        }
        return bytes.toString(UTF_8);
    }

    private static String join(Set<Long> hashes) {
        return hashes.stream().sorted().map(HEX::toHexDigits).collect(Collectors.joining("x"));
    }

    private static Set<Long> split(@Nullable String hashes) {
        return hashes == null
                ? Set.of()
                : Stream.of(hashes.split("x", -1))
                        .map(HexFormat::fromHexDigitsToLong)
                        .collect(Collectors.toUnmodifiableSet());
    }
}
