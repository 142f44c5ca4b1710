package io.github.nifiqvd.services;

import io.github.nifiqvd.services.record.QvdRecords;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.jspecify.annotations.Nullable;

@Tags({"qvd", "qlik", "record", "reader", "parse"})
@CapabilityDescription("""
        Reads a Qlik QVD file, also inside a zip or gzip, as records. Each field's type is decided from all of its \
        values, so that numbers are numbers, dates are dates and codes such as 0901 stay text.""")
@SeeAlso(QvdRecordSetWriter.class)
public class QvdRecordReader extends AbstractControllerService implements RecordReaderFactory {
    private static final SchemaProperties SCHEMA = new SchemaProperties(
            new AllowableValue("from-file", "Use the File's Own Fields", "Types are decided from each file's values."),
            """
            Where the schema comes from. Pin one by name or text so that types do not drift from file to file. \
            A value that a pinned type cannot hold unchanged is an error.""");

    private static final String MILLISECONDS = "Milliseconds";
    static final PropertyDescriptor TIMESTAMP_PRECISION = new PropertyDescriptor.Builder()
            .name("Timestamp Precision")
            .description("""
                    The finest digits that the processor using this reader keeps in a timestamp. A field with finer \
                    ones is read as ISO text. Choose Milliseconds for QueryRecord, which cuts off the rest.""")
            .allowableValues("Nanoseconds", MILLISECONDS)
            .defaultValue("Nanoseconds")
            .required(true)
            .build();

    private static final List<PropertyDescriptor> DESCRIPTORS = Stream.of(
                    ReadProperties.DESCRIPTORS,
                    SCHEMA.descriptors(),
                    List.of(TIMESTAMP_PRECISION, ScratchProperty.DESCRIPTOR))
            .flatMap(List::stream)
            .toList();

    private volatile @Nullable ConfigurationContext configuration;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return DESCRIPTORS;
    }

    @OnEnabled
    public void onEnabled(ConfigurationContext context) {
        configuration = context;
    }

    @Override
    public RecordReader createRecordReader(
            @Nullable Map<String, String> variables, InputStream in, long inputLength, ComponentLog logger)
            throws MalformedRecordException, IOException, SchemaNotFoundException {
        ConfigurationContext context = Objects.requireNonNull(configuration, "The service is not enabled");
        Map<String, String> attributes = Objects.requireNonNullElse(variables, Map.of());
        return QvdRecords.open(
                in,
                ReadProperties.options(context, attributes),
                SCHEMA.pinned(context, attributes),
                MILLISECONDS.equals(context.getProperty(TIMESTAMP_PRECISION).getValue()),
                ScratchProperty.folder(context));
    }
}
