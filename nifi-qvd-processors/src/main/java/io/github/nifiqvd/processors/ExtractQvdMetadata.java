package io.github.nifiqvd.processors;

import static io.github.nifiqvd.processors.LoadProperties.choice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.nifiqvd.core.format.FieldHeader;
import io.github.nifiqvd.core.format.QvdHeader;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.watermark.DeltaTags;
import io.github.nifiqvd.core.watermark.Position;
import io.github.nifiqvd.core.watermark.Watermark;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.SupportsBatching;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;

@Tags({"qvd", "qlik", "metadata", "header", "schema", "watermark"})
@CapabilityDescription("""
        Tells a QVD's table name, row count, creation time, fields and Delta Tags, as attributes or as JSON. It reads \
        only the header, also inside a zip or gzip, so it takes the same time at any size.""")
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@SideEffectFree
@SupportsBatching
@WritesAttributes({
    @WritesAttribute(attribute = "qvd.table.name", description = "The table's name"),
    @WritesAttribute(attribute = "qvd.table.comment", description = "The table's comment"),
    @WritesAttribute(attribute = "qvd.row.count", description = "How many rows the header announces"),
    @WritesAttribute(attribute = "qvd.created", description = "When the QVD was stored, in UTC"),
    @WritesAttribute(attribute = "qvd.last.checked", description = "The LastChecked tag's time, if there is one"),
    @WritesAttribute(attribute = "qvd.last.updated", description = "The LastUpdated tag's time, if there is one"),
    @WritesAttribute(
            attribute = "qvd.position",
            description = "The time, id or sequence that the last load reached, if any"),
    @WritesAttribute(attribute = "qvd.field.count", description = "How many fields the table has"),
    @WritesAttribute(
            attribute = "qvd.fields",
            description = "A JSON array of each field's name, format, tags, comment and count of distinct values"),
    @WritesAttribute(attribute = "mime.type", description = "application/json, if Destination is Content"),
    @WritesAttribute(attribute = Failures.ATTRIBUTE, description = Failures.DESCRIPTION)
})
@UseCase(
        description = "Keep empty QVDs from going further",
        keywords = {"empty", "count", "route"},
        configuration = """
                Leave the defaults, and follow it with a RouteOnAttribute on ${qvd.row.count:gt(0)}.""")
@UseCase(
        description = "Catalogue a folder of QVDs",
        keywords = {"catalogue", "inventory", "json"},
        configuration = """
                Send it the files from ListFile and FetchFile, set "Destination" to "Content", and store the JSON.""")
public class ExtractQvdMetadata extends AbstractProcessor {

    private static final AllowableValue ATTRIBUTES = choice("Attributes", "The QVD goes on unchanged.");
    private static final AllowableValue CONTENT = choice("Content", "A JSON object takes the QVD's place.");

    static final PropertyDescriptor DESTINATION = new PropertyDescriptor.Builder()
            .name("Destination")
            .description("Where the metadata goes.")
            .required(true)
            .allowableValues(ATTRIBUTES, CONTENT)
            .defaultValue(ATTRIBUTES.getValue())
            .build();
    static final PropertyDescriptor STATE_SERVICE = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(LoadProperties.STATE_SERVICE)
            .description("Needed only if the Delta Tags have other names than LastChecked and LastUpdated.")
            .required(false)
            .build();

    static final Relationship SUCCESS = new Relationship.Builder()
            .name("success")
            .description("The header was read.")
            .build();
    static final Relationship FAILURE = new Relationship.Builder()
            .name("failure")
            .description("The content is no QVD, or its header is damaged.")
            .build();

    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(DESTINATION, STATE_SERVICE);
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS, FAILURE);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile flowFile = session.get();
        if (flowFile == null) {
            return;
        }
        ObjectNode metadata;
        try (InputStream in = session.read(flowFile)) {
            metadata = describe(
                    QvdReader.readHeader(in), LoadProperties.policy(context).tags());
        } catch (IOException | RuntimeException e) {
            Failures.route(session, flowFile, FAILURE, getLogger(), "No metadata was read", e);
            return;
        }
        if (LoadProperties.is(context, DESTINATION, CONTENT)) {
            flowFile =
                    session.write(flowFile, out -> out.write(metadata.toString().getBytes(StandardCharsets.UTF_8)));
            flowFile = session.putAttribute(flowFile, "mime.type", "application/json");
        } else {
            flowFile = withAttributes(session, flowFile, metadata);
        }
        session.transfer(flowFile, SUCCESS);
    }

    /** Lineage is left out, since it often holds connection strings. */
    private static ObjectNode describe(QvdHeader header, DeltaTags tags) {
        Optional<Watermark> watermark = tags.read(header.fields());
        ObjectNode table = JsonNodeFactory.instance
                .objectNode()
                .put("tableName", header.info().name())
                .put("tableComment", header.info().comment())
                .put("rowCount", header.rowCount())
                .put("created", header.info().created())
                .put(
                        "lastChecked",
                        watermark
                                .map(Watermark::checked)
                                .map(ExtractQvdMetadata::text)
                                .orElse(null))
                .put(
                        "lastUpdated",
                        watermark
                                .map(Watermark::updated)
                                .map(ExtractQvdMetadata::text)
                                .orElse(null))
                .put(
                        "position",
                        watermark
                                .map(Watermark::position)
                                .map(Position::toString)
                                .orElse(null))
                .put("fieldCount", header.fieldHeaders().size());
        ArrayNode fields = table.putArray("fields");
        for (FieldHeader each : header.fieldHeaders()) {
            Field field = each.field();
            ObjectNode node = fields.addObject()
                    .put("name", field.name())
                    .put("distinctCount", each.symbolCount())
                    .put("comment", field.comment());
            node.putObject("format")
                    .put("type", field.format().type())
                    .put("pattern", field.format().pattern())
                    .put("decimals", field.format().decimals())
                    .put("decimalSeparator", field.format().decimalSeparator())
                    .put("thousandsSeparator", field.format().thousandsSeparator());
            field.tags().forEach(node.putArray("tags")::add);
        }
        return table;
    }

    private static String text(LocalDateTime time) {
        return new Position.Time(time).toString();
    }

    /** {@code rowCount} becomes {@code qvd.row.count}. What this QVD lacks must not stay behind from another. */
    private static FlowFile withAttributes(ProcessSession session, FlowFile flowFile, ObjectNode metadata) {
        Map<String, String> present = new HashMap<>();
        Set<String> absent = new HashSet<>();
        for (Map.Entry<String, JsonNode> entry : metadata.properties()) {
            String name =
                    "qvd." + CAPITAL.matcher(entry.getKey()).replaceAll(".$0").toLowerCase(Locale.ROOT);
            JsonNode value = entry.getValue();
            if (value.isNull()) {
                absent.add(name);
            } else {
                present.put(name, value.isArray() ? value.toString() : value.asText());
            }
        }
        return session.putAllAttributes(session.removeAllAttributes(flowFile, absent), present);
    }
}
