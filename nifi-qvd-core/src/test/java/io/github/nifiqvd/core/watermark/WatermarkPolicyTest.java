package io.github.nifiqvd.core.watermark;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatermarkPolicyTest {
    private static final WatermarkPolicy POLICY = WatermarkPolicy.DEFAULT;

    @ParameterizedTest
    @CsvSource({
        "TIME, 2024-07-07 12:00:00.999, 2024-07-07 11:50:00",
        "NUMBER, 5000, 4000",
        "NUMBER, 99999999999999999999999, 99999999999999999998999",
        "TEXT, 20240707120000000000000000000000001, 20240707120000000000000000000000001",
        "TEXT, 2024-07-07T12:00:00.5Z, 2024-07-07T11:50:00",
        "TEXT, 2024-07-07 12:00, 2024-07-07 11:50",
        "TEXT, 2024-07-07, 2024-07-06",
        "TEXT, 2024-99-07, 2024-99-07"
    })
    void startsTheBufferBeforeTheWatermark(Position.Type type, String watermark, String start) {
        Source source = source(type, "2024-07-08T00:00Z");
        assertThat(startAfter(stored(null, source, watermark), source)).isEqualTo(start);
    }

    @Test
    void startsEarlierUntilAChangeOfOffsetIsWellBehind() {
        Watermark before = stored(null, source(Position.Type.TIME, "2024-07-07T12:00+02:00"), "2024-07-07 12:00:00");
        Source setBack = source(Position.Type.TIME, "2024-07-07T11:05+01:00");
        assertThat(startAfter(before, setBack)).isEqualTo("2024-07-07 10:50:00");

        Source soon = source(Position.Type.TIME, "2024-07-07T12:10+01:00");
        Watermark near = stored(stored(before, setBack, "2024-07-07 12:00:00"), soon, "2024-07-07 12:10:00");
        assertThat(startAfter(near, soon)).isEqualTo("2024-07-07 11:00:00");

        Source later = source(Position.Type.TIME, "2024-07-07T13:00+01:00");
        assertThat(startAfter(stored(near, later, "2024-07-07 13:00:00"), later))
                .isEqualTo("2024-07-07 12:50:00");
    }

    @Test
    void startsEarlierInAnHourThatSomeZoneRepeats() {
        Source utc = source(Position.Type.TIME, "2024-11-03T06:10Z");
        assertThat(startAfter(stored(null, utc, "2024-11-03 01:55:00"), utc)).isEqualTo("2024-11-03 00:45:00");
    }

    @Test
    void aWatermarkAheadOfTheClockMeansAFullRead() {
        Source source = source(Position.Type.TIME, "2024-07-07T12:00Z");
        assertThat(POLICY.resume(stored(null, source, "2024-07-07 12:00:01"), source))
                .isEqualTo(Start.Full.AHEAD);
    }

    @Test
    void aScriptsTagIsNoPositionForAnId() {
        Source ids = source(Position.Type.NUMBER, "2024-07-07T12:00Z");
        assertThat(POLICY.resume(Watermark.ofScript(ids.time().value(), null), ids))
                .isEqualTo(Start.Full.NO_POSITION);
    }

    private static String startAfter(Watermark stored, Source source) {
        return ((Start.From) POLICY.resume(stored, source)).position().toString();
    }

    private static Source source(Position.Type type, String clock) {
        return new Source("0123456789abcdef", "modified", type, OffsetDateTime.parse(clock));
    }

    private static Watermark stored(Watermark earlier, Source source, String position) {
        Window window = Window.of(source, Start.Full.FORCED, source.type().parse(position), null);
        return POLICY.advance(earlier, window, null, Repair.NONE);
    }
}
