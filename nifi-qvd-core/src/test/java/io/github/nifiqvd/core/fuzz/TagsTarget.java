package io.github.nifiqvd.core.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.watermark.DeltaTags;
import io.github.nifiqvd.core.watermark.Position;
import io.github.nifiqvd.core.watermark.Source;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.Stream;

/** A field's tags, one a line. A watermark that they give must be fit to resume from, and to stamp again. */
final class TagsTarget extends FuzzTarget {

    private static final OffsetDateTime NOW = OffsetDateTime.parse("2026-10-25T02:30+01:00");

    @Override
    List<byte[]> seeds() {
        return Stream.of(
                        "time_20260707134500_offset_7200_shift_3600_until_20260707144500",
                        "number_m12_edition_a1_repair_1_suspects_00000000000000ffx0000000000000001_excused_0000000000000002",
                        "text_2026x2d07x2d07x2013x3a45_source_ab")
                .map(pairs ->
                        "LastChecked_20260707134500\nLastUpdated_20260707134107\nNifiDelta_20260707134500_v1_" + pairs)
                .map(tags -> tags.getBytes(UTF_8))
                .toList();
    }

    @Override
    void parse(byte[] input) {
        List<Field> fields = List.of(
                Field.named("F").withTags(new String(input, UTF_8).lines().toList()));
        DeltaTags.DEFAULT.read(fields).ifPresent(watermark -> {
            for (Position.Type type : Position.Type.values()) {
                assertThat(WatermarkPolicy.DEFAULT.resume(watermark, new Source(null, "Changed", type, NOW)))
                        .isNotNull();
            }
            assertThat(DeltaTags.DEFAULT.read(DeltaTags.DEFAULT.stamp(fields, watermark, List.of())))
                    .contains(watermark);
        });
    }
}
