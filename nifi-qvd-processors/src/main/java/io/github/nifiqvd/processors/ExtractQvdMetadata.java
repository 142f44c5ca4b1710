package io.github.nifiqvd.processors;

import static io.github.nifiqvd.services.Descriptors.choice;
import static io.github.nifiqvd.services.Descriptors.relationship;

import io.github.nifiqvd.core.format.QvdReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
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
import org.apache.nifi.flowfile.attributes.CoreAttributes;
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
public class ExtractQvdMetadata extends AbstractFileProcessor {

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

    static final Relationship SUCCESS = relationship("success", "The header was read.");
    static final Relationship FAILURE = relationship("failure", "The content is no QVD, or its header is damaged.");

    public ExtractQvdMetadata() {
        super(SUCCESS, FAILURE, "gave no metadata");
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(DESTINATION, STATE_SERVICE);
    }

    @Override
    FlowFile process(ProcessContext context, ProcessSession session, FlowFile flowFile) throws IOException {
        QvdMetadata metadata;
        try (InputStream in = session.read(flowFile)) {
            metadata = new QvdMetadata(
                    QvdReader.readHeader(in), LoadProperties.policy(context).tags());
        }
        if (PropertyValues.is(context, DESTINATION, CONTENT)) {
            FlowFile json =
                    session.write(flowFile, out -> out.write(metadata.json().getBytes(StandardCharsets.UTF_8)));
            return session.putAttribute(json, CoreAttributes.MIME_TYPE.key(), "application/json");
        }
        // What this QVD lacks must not stay behind from another.
        return session.putAllAttributes(
                session.removeAllAttributes(flowFile, metadata.attributeNames()), metadata.attributes());
    }
}
