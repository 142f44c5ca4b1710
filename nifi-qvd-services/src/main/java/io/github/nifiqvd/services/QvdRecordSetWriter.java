package io.github.nifiqvd.services;

import static org.apache.nifi.expression.ExpressionLanguageScope.FLOWFILE_ATTRIBUTES;

import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.services.record.QvdOutput;
import io.github.nifiqvd.services.record.QvdRecordSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

@Tags({"qvd", "qlik", "record", "writer", "serializer"})
@CapabilityDescription("""
        Writes records as a Qlik QVD file, with the numbers, dates, formats and tags that Qlik itself writes. Nested \
        records are flattened. A table of any size is written in a fixed amount of memory.""")
@SeeAlso(QvdRecordReader.class)
public class QvdRecordSetWriter extends AbstractControllerService implements RecordSetWriterFactory {
    private static final String FILENAME = "filename";
    private static final Pattern EXTENSIONS = Pattern.compile("(?i)(\\.[^.]*)?(\\.(zip|gz|gzip))?$");

    public static final PropertyDescriptor TABLE_NAME = Descriptors.text("Table Name", """
            The table's name inside the QVD. The default is the file's name without its extension.""")
            .expressionLanguageSupported(FLOWFILE_ATTRIBUTES)
            .build();

    static final PropertyDescriptor ARCHIVE_FORMAT = new PropertyDescriptor.Builder()
            .name("Archive Format")
            .description("Wraps the QVD for transport or storage. It must be unpacked before Qlik can load it.")
            .allowableValues("None", "Zip", "Gzip")
            .defaultValue("None")
            .required(true)
            .build();

    static final PropertyDescriptor FILENAME_EXPRESSION = Descriptors.text("Filename Expression", """
            Sets the filename attribute. ${filename} is the incoming name, and ${batch.number} counts the QVDs that \
            this service has written since it was enabled, from 1: for example \
            ${filename:substringBeforeLast('.')}-${batch.number}.qvd. By default the name is left as it is.""")
            .expressionLanguageSupported(FLOWFILE_ATTRIBUTES)
            .build();

    private static final SchemaProperties SCHEMA =
            new SchemaProperties(new AllowableValue("inherit-record-schema", "Inherit Record Schema", """
                    The records' own fields are written, each value as what it is."""), """
            Where the schema comes from. One that is pinned by name or text chooses the fields, their order and \
            their types. A value that a pinned type cannot hold unchanged is an error.""");

    private static final List<PropertyDescriptor> DESCRIPTORS = Stream.of(
                    List.of(TABLE_NAME, ARCHIVE_FORMAT, FILENAME_EXPRESSION),
                    WriteProperties.DESCRIPTORS,
                    WriteProperties.TEXT_DESCRIPTORS,
                    NameProperties.DESCRIPTORS,
                    SCHEMA.descriptors(),
                    List.of(ThreadsProperty.DESCRIPTOR, ScratchProperty.DESCRIPTOR))
            .flatMap(List::stream)
            .toList();

    private final AtomicLong batches = new AtomicLong();
    private volatile @Nullable ConfigurationContext configuration;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return DESCRIPTORS;
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        return WriteProperties.validateSeparators(context);
    }

    @OnEnabled
    public void onEnabled(ConfigurationContext context) {
        configuration = context;
        batches.set(0);
    }

    @Override
    public @Nullable RecordSchema getSchema(@Nullable Map<String, String> variables, @Nullable RecordSchema readSchema)
            throws SchemaNotFoundException, IOException {
        RecordSchema pinned = SCHEMA.pinned(context(), Objects.requireNonNullElse(variables, Map.of()));
        return pinned != null ? pinned : readSchema;
    }

    @Override
    public RecordSetWriter createWriter(
            ComponentLog logger,
            @Nullable RecordSchema schema,
            OutputStream out,
            @Nullable Map<String, String> variables) {
        ConfigurationContext context = context();
        Map<String, String> attributes = Objects.requireNonNullElse(variables, Map.of());
        QvdOutput output = new QvdOutput(
                WriteProperties.optionsWithText(context),
                NameProperties.rules(context, attributes),
                SCHEMA.isPinned(context),
                Archive.valueOf(context.getProperty(ARCHIVE_FORMAT).getValue().toUpperCase(Locale.ROOT)),
                ScratchProperty.folder(context),
                ThreadsProperty.workers(context),
                () -> nextLabel(context, attributes));
        return new QvdRecordSink(schema, out, output);
    }

    private QvdOutput.Label nextLabel(ConfigurationContext context, Map<String, String> attributes) {
        Map<String, String> variables = new HashMap<>(attributes);
        variables.put("batch.number", Long.toString(batches.incrementAndGet()));
        String renamed = Descriptors.evaluate(context, FILENAME_EXPRESSION, variables);
        String baseName = baseName(renamed.isBlank() ? variables.getOrDefault(FILENAME, "") : renamed);
        String given = Descriptors.evaluate(context, TABLE_NAME, variables);
        String tableName = !given.isBlank() ? given : baseName.isBlank() ? "Table" : baseName;
        return new QvdOutput.Label(
                TableInfo.named(tableName),
                (baseName.isBlank() ? tableName : baseName) + ".qvd",
                renamed.isBlank() ? Map.of() : Map.of(FILENAME, renamed));
    }

    /** Without folders, and without the extension of the file and of its archive. */
    public static String baseName(String filename) {
        String name = filename.substring(Math.max(filename.lastIndexOf('/'), filename.lastIndexOf('\\')) + 1);
        return EXTENSIONS.matcher(name).replaceFirst("");
    }

    private ConfigurationContext context() {
        return Objects.requireNonNull(configuration, "The service is not enabled");
    }
}
