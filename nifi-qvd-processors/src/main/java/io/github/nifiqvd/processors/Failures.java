package io.github.nifiqvd.processors;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.exception.ProcessException;

/** How every processor of the bundle tells why it could not do its work. */
final class Failures {
    static final String ATTRIBUTE = "qvd.error.message";
    static final String DESCRIPTION = "The cause of a failure";

    private Failures() {}

    /**
     * Logs the cause, puts it in {@link #ATTRIBUTE} and transfers the penalized FlowFile.
     *
     * @param outcome what the failure means to the user, such as "Orders.qvd was not changed"
     */
    static void route(
            ProcessSession session,
            FlowFile flowFile,
            Relationship relationship,
            ComponentLog logger,
            String outcome,
            Exception cause) {
        String message = outcome + ": " + describe(cause);
        logger.error("{}", message, cause);
        session.transfer(session.penalize(session.putAttribute(flowFile, ATTRIBUTE, message)), relationship);
    }

    /** A FlowFile that succeeds when it is sent again must not go on with the cause of its earlier failure. */
    static FlowFile clear(ProcessSession session, FlowFile flowFile) {
        return session.removeAttribute(flowFile, ATTRIBUTE);
    }

    /** The JDK's file errors tell their kind by class alone, and NiFi wraps what a stream callback throws. */
    static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null && (failure instanceof UncheckedIOException || failure instanceof ProcessException)) {
            String own = Objects.requireNonNullElse(failure.getMessage(), "");
            return own.isEmpty() || own.contains(cause.toString()) ? describe(cause) : withCause(own, cause);
        }
        return switch (failure) {
            case NoSuchFileException e when e.getReason() == null -> e.getMessage() + " does not exist";
            case AccessDeniedException e when e.getReason() == null -> "access to " + e.getMessage() + " was denied";
            case FileAlreadyExistsException e when e.getReason() == null -> e.getMessage() + " is in the way";
            default -> Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        };
    }

    private static String withCause(String message, Throwable cause) {
        String detail = describe(cause);
        return message.contains(detail) ? message : message + " (" + detail + ")";
    }
}
