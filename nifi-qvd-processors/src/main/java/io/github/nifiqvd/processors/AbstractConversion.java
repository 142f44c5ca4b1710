package io.github.nifiqvd.processors;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.services.QvdRecordSetWriter;
import io.github.nifiqvd.services.ScratchProperty;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.exception.FlowFileAccessException;
import org.apache.nifi.processor.exception.ProcessException;

/** Replaces a FlowFile's content with the same table in another format. */
public abstract class AbstractConversion extends AbstractProcessor {
    static final String RECORD_COUNT = "record.count";

    static final Relationship SUCCESS = new Relationship.Builder()
            .name("success")
            .description("The converted file.")
            .build();
    static final Relationship FAILURE = new Relationship.Builder()
            .name("failure")
            .description("The content could not be converted, and is as it was.")
            .build();

    private final String extension;
    private final String mimeType;

    AbstractConversion(String extension, String mimeType) {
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
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS, FAILURE);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile flowFile = session.get();
        if (flowFile == null) {
            return;
        }
        String filename = flowFile.getAttribute(CoreAttributes.FILENAME.key());
        String baseName = QvdRecordSetWriter.baseName(filename);
        AtomicInteger rows = new AtomicInteger();
        try (Scratch scratch = new Scratch(ScratchProperty.folder(context))) {
            Task task = new Task(
                    context,
                    flowFile.getAttributes(),
                    baseName,
                    scratch,
                    new Workers(ThreadsProperty.threads(context)));
            flowFile = session.write(flowFile, (in, out) -> rows.set(convert(task, in, out)));
        } catch (QvdException | UncheckedIOException | ProcessException | FlowFileAccessException e) {
            Failures.route(session, flowFile, FAILURE, getLogger(), filename + " was not converted", e);
            return;
        }
        flowFile = session.putAllAttributes(
                flowFile,
                Map.of(
                        CoreAttributes.FILENAME.key(),
                        baseName + extension,
                        CoreAttributes.MIME_TYPE.key(),
                        mimeType,
                        RECORD_COUNT,
                        rows.toString()));
        session.getProvenanceReporter().modifyContent(flowFile);
        session.adjustCounter("Records Converted", rows.get(), false);
        session.transfer(flowFile, SUCCESS);
    }
}
