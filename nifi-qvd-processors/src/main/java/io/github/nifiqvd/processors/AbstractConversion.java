package io.github.nifiqvd.processors;

import static io.github.nifiqvd.services.Descriptors.relationship;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.services.QvdRecordSetWriter;
import io.github.nifiqvd.services.ScratchProperty;
import io.github.nifiqvd.services.ThreadsProperty;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;

/** Replaces a FlowFile's content with the same table in another format. */
public abstract class AbstractConversion extends AbstractFileProcessor {
    static final String RECORD_COUNT = "record.count";

    static final Relationship SUCCESS = relationship("success", "The converted file.");
    static final Relationship FAILURE =
            relationship("failure", "The content could not be converted, and is as it was.");

    private final String extension;
    private final String mimeType;

    AbstractConversion(String extension, String mimeType) {
        super(SUCCESS, FAILURE, "was not converted");
        this.extension = extension;
        this.mimeType = mimeType;
    }

    /** One FlowFile's conversion, with the memory and the threads that it may use. */
    record Task(
            ProcessContext context,
            Map<String, String> attributes,
            String baseName,
            Scratch scratch,
            Workers workers) {}

    /** Returns the number of rows. */
    abstract int convert(Task task, InputStream in, OutputStream out) throws IOException;

    @Override
    FlowFile process(ProcessContext context, ProcessSession session, FlowFile flowFile) {
        String baseName = QvdRecordSetWriter.baseName(flowFile.getAttribute(CoreAttributes.FILENAME.key()));
        AtomicInteger rows = new AtomicInteger();
        FlowFile converted;
        try (Scratch scratch = new Scratch(ScratchProperty.folder(context))) {
            Task task =
                    new Task(context, flowFile.getAttributes(), baseName, scratch, ThreadsProperty.workers(context));
            converted = session.write(flowFile, (in, out) -> rows.set(convert(task, in, out)));
        }
        converted = session.putAttribute(converted, CoreAttributes.FILENAME.key(), baseName + extension);
        converted = session.putAttribute(converted, CoreAttributes.MIME_TYPE.key(), mimeType);
        converted = session.putAttribute(converted, RECORD_COUNT, rows.toString());
        session.getProvenanceReporter().modifyContent(converted);
        session.adjustCounter("Records Converted", rows.get(), false);
        return converted;
    }
}
