package io.github.nifiqvd.processors;

import java.io.IOException;
import java.util.Set;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;

/** Does one thing to each FlowFile, which then goes to success or, with the cause, to failure. */
public abstract class AbstractFileProcessor extends AbstractProcessor {
    private final Relationship success;
    private final Relationship failure;
    private final String outcomeOfFailure;

    /** @param outcomeOfFailure follows the file's name in an error, as in "Orders.qvd was not converted" */
    AbstractFileProcessor(Relationship success, Relationship failure, String outcomeOfFailure) {
        this.success = success;
        this.failure = failure;
        this.outcomeOfFailure = outcomeOfFailure;
    }

    /** Returns the FlowFile's latest version. */
    abstract FlowFile process(ProcessContext context, ProcessSession session, FlowFile flowFile) throws IOException;

    /** The file that an error is about. */
    String fileName(ProcessContext context, FlowFile flowFile) {
        return flowFile.getAttribute(CoreAttributes.FILENAME.key());
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(success, failure);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile flowFile = session.get();
        if (flowFile == null) {
            return;
        }
        try {
            session.transfer(Failures.clear(session, process(context, session, flowFile)), success);
        } catch (IOException | RuntimeException e) {
            String outcome = fileName(context, flowFile) + " " + outcomeOfFailure;
            Failures.route(session, flowFile, failure, getLogger(), outcome, e);
        }
    }
}
