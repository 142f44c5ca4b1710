package io.github.nifiqvd.processors;

import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.parquet.Codec;
import io.github.nifiqvd.core.parquet.ParquetWriter;
import io.github.nifiqvd.services.ReadProperties;
import io.github.nifiqvd.services.ScratchProperty;
import io.github.nifiqvd.services.ThreadsProperty;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.SupportsBatching;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.PropertyDescriptor;

@Tags({"qvd", "qlik", "parquet", "convert"})
@CapabilityDescription("""
        Converts a QVD, bare or in a zip or gzip file, to Parquet with the types that QvdRecordReader gives. \
        Timestamps stay wall-clock times. It needs neither Hadoop nor the Parquet NAR, and converts a table of any \
        size in a fixed amount of memory.""")
@SeeAlso(ConvertParquetToQvd.class)
@SideEffectFree
@SupportsBatching
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@WritesAttributes({
    @WritesAttribute(attribute = "filename", description = "Ends in .parquet"),
    @WritesAttribute(attribute = "mime.type", description = ConvertQvdToParquet.MIME_TYPE),
    @WritesAttribute(attribute = AbstractConversion.RECORD_COUNT, description = "The number of rows"),
    @WritesAttribute(attribute = Failures.ATTRIBUTE, description = Failures.DESCRIPTION)
})
@UseCase(
        description = "Make a folder of QVDs readable for Spark, DuckDB or a lakehouse",
        keywords = {"export", "lake"},
        configuration = """
                Import the qvd-to-parquet template, or put this processor between FetchFile and PutFileAtomically. \
                Set "SQL-Compatible Names" to true if the reader cannot quote names such as '%Order ID'.""")
public class ConvertQvdToParquet extends AbstractConversion {
    static final String MIME_TYPE = "application/vnd.apache.parquet";

    private static final Map<String, Codec> CODECS =
            Map.of("Snappy", Codec.SNAPPY, "Zstandard", Codec.ZSTD, "Gzip", Codec.GZIP, "None", Codec.UNCOMPRESSED);

    static final PropertyDescriptor COMPRESSION = new PropertyDescriptor.Builder()
            .name("Compression")
            .description("Snappy is fast and every reader knows it. Zstandard gives smaller files.")
            .allowableValues("Snappy", "Zstandard", "Gzip", "None")
            .defaultValue("Snappy")
            .required(true)
            .build();

    private static final List<PropertyDescriptor> DESCRIPTORS = Stream.of(
                    List.of(COMPRESSION),
                    ReadProperties.DESCRIPTORS,
                    List.of(ThreadsProperty.DESCRIPTOR, ScratchProperty.DESCRIPTOR))
            .flatMap(List::stream)
            .toList();

    public ConvertQvdToParquet() {
        super(".parquet", MIME_TYPE);
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return DESCRIPTORS;
    }

    @Override
    int convert(Task task, InputStream in, OutputStream out) throws IOException {
        return ParquetWriter.convert(
                new QvdReader(in, task.scratch()),
                ReadProperties.options(task.context(), task.attributes()),
                Objects.requireNonNull(
                        CODECS.get(task.context().getProperty(COMPRESSION).getValue())),
                out,
                task.scratch(),
                task.workers());
    }
}
