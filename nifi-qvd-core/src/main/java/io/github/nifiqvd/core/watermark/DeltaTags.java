package io.github.nifiqvd.core.watermark;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.value.FieldList;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and stamps watermarks in field tags, by the Delta Tags convention that Qlik scripts use.
 *
 * @param field the field that carries the tags; null for the first key field, else the first field
 */
public record DeltaTags(
        String checkedName, String updatedName, @Nullable String field) {
    public static final DeltaTags DEFAULT = new DeltaTags("LastChecked", "LastUpdated", null);

    static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("MMddHHmmss")
            .toFormatter()
            .withResolverStyle(ResolverStyle.STRICT);

    /** Scripts carry unknown tags along, so ours counts only with the LastChecked that it was written with. */
    public Optional<Watermark> read(List<Field> fields) {
        LocalDateTime updated = latest(fields, updatedName).orElse(null);
        return latest(fields, checkedName)
                .map(checked -> tags(fields)
                        .filter(tag -> tag.startsWith(PositionTag.prefix(checked)))
                        .findFirst()
                        .map(tag -> PositionTag.read(tag, checked, updated))
                        .orElseGet(() -> Watermark.ofScript(checked, updated)));
    }

    /** Replaces the Delta Tags of all fields with the watermark's, and keeps all other tags. */
    public List<Field> stamp(List<Field> fields, Watermark watermark, List<String> keyFields) {
        List<Field> stamped = new ArrayList<>(clear(fields));
        int index = carrier(fields, keyFields);
        List<String> tags = new ArrayList<>(stamped.get(index).tags());
        tags.add(checkedTag(watermark));
        if (watermark.updated() != null) {
            tags.add(updatedName + "_" + TIME.format(watermark.updated()));
        }
        tags.add(PositionTag.write(watermark));
        stamped.set(index, stamped.get(index).withTags(tags));
        return stamped;
    }

    public List<Field> clear(List<Field> fields) {
        return fields.stream()
                .map(each -> each.withTags(
                        each.tags().stream().filter(tag -> !isDeltaTag(tag)).toList()))
                .toList();
    }

    public String checkedTag(Watermark watermark) {
        return checkedName + "_" + TIME.format(watermark.checked());
    }

    private boolean isDeltaTag(String tag) {
        return tag.startsWith(PositionTag.NAME + "_")
                || time(tag, checkedName).isPresent()
                || time(tag, updatedName).isPresent();
    }

    private int carrier(List<Field> fields, List<String> keyFields) {
        List<String> names = fields.stream().map(Field::name).toList();
        if (field == null) {
            return keyFields.isEmpty() ? 0 : Math.max(0, FieldList.position(keyFields.getFirst(), names));
        }
        int index = FieldList.position(field, names);
        if (index < 0) {
            throw new QvdException("The Tag Field '" + field + "' is not among the fields " + names
                    + ". Correct it on the Delta Tag State Service, or leave it empty.");
        }
        return index;
    }

    private static Stream<String> tags(List<Field> fields) {
        return fields.stream().flatMap(each -> each.tags().stream());
    }

    private static Optional<LocalDateTime> latest(List<Field> fields, String name) {
        return tags(fields).flatMap(tag -> time(tag, name).stream()).max(Comparator.naturalOrder());
    }

    private static Optional<LocalDateTime> time(String tag, String name) {
        if (!tag.startsWith(name + "_")) {
            return Optional.empty();
        }
        try {
            return Optional.of(LocalDateTime.parse(tag.substring(name.length() + 1), TIME));
        } catch (DateTimeParseException _) {
            return Optional.empty();
        }
    }
}
