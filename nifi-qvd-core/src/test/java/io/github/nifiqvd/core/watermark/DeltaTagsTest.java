package io.github.nifiqvd.core.watermark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.table.Field;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaTagsTest {
    private static final DeltaTags TAGS = DeltaTags.DEFAULT;
    private static final LocalDateTime NOON = LocalDateTime.of(2024, 7, 7, 12, 0);

    @Property(seed = "1", tries = 300)
    void anyPositionComesBackFromTagsOfLettersAndDigits(
            @ForAll String text, @ForAll BigInteger number, @ForAll long hash) {
        for (Position position :
                List.of(new Position.Text(text), new Position.Whole(number), new Position.Time(NOON))) {
            Watermark watermark = new Watermark(
                    NOON,
                    NOON.minusDays(1),
                    position,
                    NOON.minusHours(12),
                    "0123456789abcdef",
                    "fedcba9876543210",
                    ZoneOffset.ofHoursMinutes(-3, -30),
                    new ClockChange(Duration.ofHours(1), NOON),
                    new Repair(true, Set.of(hash), Set.of(~hash, hash)));
            List<Field> stamped = TAGS.stamp(List.of(field("id")), watermark, List.of());
            assertThat(stamped.getFirst().tags()).allMatch(tag -> tag.matches("\\w+"));
            assertThat(TAGS.read(stamped)).contains(watermark);
        }
    }

    @Test
    void stampingReplacesDeltaTagsOnEveryFieldAndKeepsTheRest() {
        List<Field> fields = List.of(
                field("name", "$text", "LastChecked_20200101000000", "LastChecked_by_me"),
                field("Id", "$key", "LastUpdated_20200101000000", "NifiDelta_20200101000000_v1"));
        assertThat(TAGS.stamp(fields, Watermark.ofScript(NOON, null), List.of("id")))
                .extracting(Field::tags)
                .containsExactly(
                        List.of("$text", "LastChecked_by_me"),
                        List.of(
                                "$key",
                                "LastChecked_20240707120000",
                                "NifiDelta_20240707120000_v1_time_20240707120000"));
    }

    @Test
    void ourPositionNoLongerCountsOnceAScriptHasMovedOn() {
        List<Field> fields = List.of(
                field("a", "LastChecked_20200101000000", "NifiDelta_20200101000000_v1_number_7"),
                field("b", "LastChecked_20240707120000"));
        assertThat(TAGS.read(fields)).contains(Watermark.ofScript(NOON, null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "v2_number_7",
                "v1_number",
                "v1_number_x",
                "v1_text_x4",
                "v1_time_1",
                "v1_number_7_offset_99999",
                ""
            })
    void aTagOfAnotherVersionOrAnEditedOneGivesNoPosition(String rest) {
        List<Field> fields = List.of(field("a", "LastChecked_20240707120000", "NifiDelta_20240707120000_" + rest));
        assertThat(TAGS.read(fields).orElseThrow().position()).isNull();
    }

    @Test
    void anUnknownTagFieldIsNamed() {
        DeltaTags tags = new DeltaTags("LastChecked", "LastUpdated", "nope");
        assertThatThrownBy(() -> tags.stamp(List.of(field("id")), Watermark.ofScript(NOON, null), List.of()))
                .hasMessageContaining("Tag Field 'nope'");
    }

    private static Field field(String name, String... tags) {
        return Field.named(name).withTags(List.of(tags));
    }
}
