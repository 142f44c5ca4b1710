package io.github.nifiqvd.processors;

import static io.github.nifiqvd.services.Descriptors.relationship;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.FileReplacement;
import io.github.nifiqvd.services.Descriptors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.Restricted;
import org.apache.nifi.annotation.behavior.Restriction;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.RequiredPermission;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;

@Tags({"qvd", "qlik", "put", "file", "replace", "atomic"})
@CapabilityDescription("""
        Stores the content as a file, replacing an earlier version in one step. A Qlik reload that reads the file \
        meanwhile, a full disk or a crash finds the whole old or the whole new version, whereas PutFile deletes the \
        old one first.""")
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@WritesAttribute(attribute = Failures.ATTRIBUTE, description = Failures.DESCRIPTION)
@Restricted(
        restrictions =
                @Restriction(
                        requiredPermission = RequiredPermission.WRITE_FILESYSTEM,
                        explanation = "Can replace any file that NiFi may write."))
public class PutFileAtomically extends AbstractFileProcessor {
    static final PropertyDescriptor FILE_PATH = Descriptors.path(
                    "File Path", "The file to create or replace. Missing folders are created.")
            .build();

    static final Relationship SUCCESS = relationship("success", "The file is on disk.");
    static final Relationship FAILURE = relationship("failure", "The file could not be written, and is as it was.");

    public PutFileAtomically() {
        super(SUCCESS, FAILURE, "was not changed");
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(FILE_PATH);
    }

    @Override
    FlowFile process(ProcessContext context, ProcessSession session, FlowFile flowFile) throws IOException {
        Path file = Path.of(PropertyValues.path(context, FILE_PATH, flowFile.getAttributes()))
                .toAbsolutePath();
        try (InputStream content = session.read(flowFile)) {
            // What a crash leaves is beside the file itself, not beside a link to it.
            store(content, Files.exists(file) ? file.toRealPath() : file);
        }
        session.getProvenanceReporter().send(flowFile, file.toUri().toString());
        return flowFile;
    }

    @Override
    String fileName(ProcessContext context, FlowFile flowFile) {
        try {
            return Descriptors.evaluate(context, FILE_PATH, flowFile.getAttributes());
        } catch (RuntimeException _) {
            // This is the very failure that is being reported.
            return PropertyValues.unevaluated(context, FILE_PATH);
        }
    }

    private static void store(InputStream content, Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new QvdException(file + " is a folder. End File Path with the name of a file.");
        }
        Path folder = Files.createDirectories(file.getParent());
        // Another writer of this very file then fails at its rename, and the file stays whole.
        FileReplacement.clearLeftovers(folder, file.getFileName().toString()::equals);
        try (FileReplacement replacement = new FileReplacement(file)) {
            content.transferTo(Channels.newOutputStream(replacement.channel()));
            replacement.commit();
        }
    }
}
