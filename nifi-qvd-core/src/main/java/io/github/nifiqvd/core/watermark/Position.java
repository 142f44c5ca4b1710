package io.github.nifiqvd.core.watermark;

import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A value of a watermark column: how far a load has come. {@code toString} gives its text in an attribute. */
public sealed interface Position {

    /** What a watermark column holds. */
    enum Type {
        TIME,
        NUMBER,
        TEXT;

        /** The reverse of a position's {@code toString}. */
        public Position parse(String text) {
            return switch (this) {
                case TIME -> new Time(LocalDateTime.parse(text.replace(' ', 'T')));
                case NUMBER -> new Whole(new BigInteger(text));
                case TEXT -> new Text(text);
            };
        }
    }

    Type type();

    /** Positions of different types have no order, so neither is after the other. */
    boolean isAfter(Position other);

    /** The time that it stands for, if any. */
    default Optional<LocalDateTime> time() {
        return Optional.empty();
    }

    /** Another time, spelled so that it sorts among positions like this one, which has a time. */
    default Position at(LocalDateTime time) {
        return new Time(time);
    }

    default Position orEarlier(Position other) {
        return isAfter(other) ? other : this;
    }

    default Position orLater(Position other) {
        return other.isAfter(this) ? other : this;
    }

    /** The source's wall clock, rounded down to the second, which is all that a Delta Tag holds. */
    record Time(LocalDateTime value) implements Position {
        private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

        public Time {
            value = value.truncatedTo(ChronoUnit.SECONDS);
        }

        @Override
        public Type type() {
            return Type.TIME;
        }

        @Override
        public Optional<LocalDateTime> time() {
            return Optional.of(value);
        }

        @Override
        public boolean isAfter(Position other) {
            return other instanceof Time time && value.isAfter(time.value);
        }

        @Override
        public String toString() {
            return FORMAT.format(value);
        }
    }

    /** An id or a sequence number. */
    record Whole(BigInteger value) implements Position {
        @Override
        public Type type() {
            return Type.NUMBER;
        }

        @Override
        public boolean isAfter(Position other) {
            return other instanceof Whole whole && value.compareTo(whole.value) > 0;
        }

        @Override
        public String toString() {
            return value.toString();
        }
    }

    /** A sequence that sorts as text, such as Qlik Replicate's 35 digits. The empty text is before all others. */
    record Text(String value) implements Position {
        private static final Pattern ISO = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d(:\\d\\d)?)?");
        private static final String MIDNIGHT = "0000-00-00 00:00:00";

        /** The time that the text begins with, if it is an ISO date or timestamp. */
        @Override
        public Optional<LocalDateTime> time() {
            Matcher iso = ISO.matcher(value);
            if (!iso.lookingAt()) {
                return Optional.empty();
            }
            try {
                return Optional.of(
                        LocalDateTime.parse((iso.group() + MIDNIGHT.substring(iso.end())).replace(' ', 'T')));
            } catch (DateTimeParseException _) {
                return Optional.empty();
            }
        }

        @Override
        public Text at(LocalDateTime time) {
            String text = new Time(time).toString();
            String spelled = value.startsWith("T", text.indexOf(' ')) ? text.replace(' ', 'T') : text;
            return new Text(spelled.substring(0, Math.min(spelled.length(), value.length())));
        }

        @Override
        public Type type() {
            return Type.TEXT;
        }

        @Override
        public boolean isAfter(Position other) {
            return other instanceof Text text && value.compareTo(text.value) > 0;
        }

        @Override
        public String toString() {
            return value;
        }
    }
}
