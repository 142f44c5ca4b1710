package io.github.nifiqvd.processors;

import io.github.nifiqvd.core.watermark.Window;
import io.github.nifiqvd.core.watermark.WindowAttributes;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.jspecify.annotations.Nullable;

/** The FlowFile that carries one run, for the processors that open a window. */
final class Runs {
    private Runs() {}

    /** The incoming FlowFile, or a new one if the processor starts the flow. Null if there is nothing to do. */
    static @Nullable FlowFile begin(ProcessContext context, ProcessSession session) {
        FlowFile incoming = context.hasIncomingConnection() ? session.get() : null;
        return incoming != null || context.hasNonLoopConnection() ? incoming : session.create();
    }

    /** A table's name may have been split from a list, which makes its change set no fragment. */
    static FlowFile withWindow(ProcessSession session, FlowFile flowFile, Window window) {
        FlowFile run = session.removeAllAttributes(flowFile, WindowAttributes.ALL);
        run = session.removeAllAttributes(run, Fragments.ATTRIBUTES);
        return session.putAllAttributes(Failures.clear(session, run), WindowAttributes.of(window));
    }
}
