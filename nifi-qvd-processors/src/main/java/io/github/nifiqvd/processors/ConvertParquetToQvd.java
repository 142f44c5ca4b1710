package io.github.nifiqvd.processors;

import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.format.QvdWriter;
import io.github.nifiqvd.core.parquet.ParquetReader;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.services.Descriptors;
import io.github.nifiqvd.services.NameProperties;
import io.github.nifiqvd.services.QvdRecordSetWriter;
import io.github.nifiqvd.services.ScratchProperty;
import io.github.nifiqvd.services.ThreadsProperty;
import io.github.nifiqvd.services.WriteProperties;
import io.github.nifiqvd.services.record.QvdRecordSink;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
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
        Converts a Parquet file to a QVD, with the numbers, dates, formats and tags that QvdRecordSetWriter writes. \
        Structs are flattened, and lists and maps are refused. It needs neither Hadoop nor the Parquet NAR, and \
        converts a table of any size in a fixed amount of memory.""")
@SeeAlso(ConvertQvdToParquet.class)
@SideEffectFree
@SupportsBatching
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@WritesAttributes({
    @WritesAttribute(attribute = "filename", description = "Ends in .qvd"),
    @WritesAttribute(attribute = "mime.type", description = QvdRecordSink.MIME_TYPE),
    @WritesAttribute(attribute = AbstractConversion.RECORD_COUNT, description = "The number of rows"),
    @WritesAttribute(attribute = Failures.ATTRIBUTE, description = Failures.DESCRIPTION)
})
@UseCase(
        description = "Give Qlik the tables of a data lake",
        keywords = {"import", "lake"},
        configuration = """
                Import the parquet-to-qvd template, or put this processor between FetchFile and PutFileAtomically. \
                To gather many Parquet files in one QVD, send its output to MergeQvdIncremental instead.""")
public class ConvertParquetToQvd extends AbstractConversion {
    private static final List<PropertyDescriptor> DESCRIPTORS = Stream.of(
                    List.of(QvdRecordSetWriter.TABLE_NAME),
                    WriteProperties.DESCRIPTORS,
                    NameProperties.DESCRIPTORS,
                    List.of(ThreadsProperty.DESCRIPTOR, ScratchProperty.DESCRIPTOR))
            .flatMap(List::stream)
            .toList();

    public ConvertParquetToQvd() {
        super(".qvd", QvdRecordSink.MIME_TYPE);
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return DESCRIPTORS;
    }

    @Override
    int convert(Task task, InputStream in, OutputStream out) throws IOException {
        String name = Descriptors.evaluate(task.context(), QvdRecordSetWriter.TABLE_NAME, task.attributes());
        Table table = ParquetReader.read(
                in,
                TableInfo.named(name.isBlank() ? task.baseName() : name),
                NameProperties.rules(task.context(), task.attributes()),
                WriteProperties.options(task.context()),
                task.scratch(),
                task.workers());
        QvdWriter.write(table, Archive.NONE, "", out, task.scratch(), task.workers());
        return table.rows().count();
    }
}
