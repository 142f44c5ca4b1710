package io.github.nifiqvd.processors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.nifiqvd.core.format.FieldHeader;
import io.github.nifiqvd.core.format.QvdHeader;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.watermark.DeltaTags;
import io.github.nifiqvd.core.watermark.Position;
import io.github.nifiqvd.core.watermark.Watermark;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a header tells, as JSON or as attributes. Lineage is left out, since it often holds connection strings. */
final class QvdMetadata {
    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    private final ObjectNode table = JsonNodeFactory.instance.objectNode();

    QvdMetadata(QvdHeader header, DeltaTags tags) {
        Optional<Watermark> watermark = tags.read(header.fields());
        table.put("tableName", header.info().name())
                .put("tableComment", header.info().comment())
                .put("rowCount", header.rowCount())
                .put("created", header.info().created())
                .put("lastChecked", text(watermark.map(Watermark::checked).map(Position.Time::new)))
                .put("lastUpdated", text(watermark.map(Watermark::updated).map(Position.Time::new)))
                .put("position", text(watermark.map(Watermark::position)))
                .put("fieldCount", header.fieldHeaders().size());
        ArrayNode fields = table.putArray("fields");
        header.fieldHeaders().forEach(each -> describe(each, fields.addObject()));
    }

    String json() {
        return table.toString();
    }

    /** Also those that this QVD has no value for. */
    Set<String> attributeNames() {
        return table.properties().stream()
                .map(entry -> attributeName(entry.getKey()))
                .collect(Collectors.toSet());
    }

    Map<String, String> attributes() {
        Map<String, String> attributes = new HashMap<>();
        for (Map.Entry<String, JsonNode> entry : table.properties()) {
            JsonNode value = entry.getValue();
            if (!value.isNull()) {
                attributes.put(attributeName(entry.getKey()), value.isArray() ? value.toString() : value.asText());
            }
        }
        return attributes;
    }

    /** {@code rowCount} becomes {@code qvd.row.count}. */
    private static String attributeName(String key) {
        return "qvd." + CAPITAL.matcher(key).replaceAll(".$0").toLowerCase(Locale.ROOT);
    }

    private static void describe(FieldHeader header, ObjectNode node) {
        Field field = header.field();
        node.put("name", field.name())
                .put("distinctCount", header.symbolCount())
                .put("comment", field.comment());
        node.putObject("format")
                .put("type", field.format().type())
                .put("pattern", field.format().pattern())
                .put("decimals", field.format().decimals())
                .put("decimalSeparator", field.format().decimalSeparator())
                .put("thousandsSeparator", field.format().thousandsSeparator());
        field.tags().forEach(node.putArray("tags")::add);
    }

    private static @Nullable String text(Optional<? extends Position> position) {
        return position.map(Position::toString).orElse(null);
    }
}
