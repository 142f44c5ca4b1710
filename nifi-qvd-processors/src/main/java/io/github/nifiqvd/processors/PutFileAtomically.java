package io.github.nifiqvd.processors;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.FileReplacement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.Restricted;
import org.apache.nifi.annotation.behavior.Restriction;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.RequiredPermission;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.util.StandardValidators;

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
public class PutFileAtomically extends AbstractProcessor {
    static final PropertyDescriptor FILE_PATH = new PropertyDescriptor.Builder()
            .name("File Path")
            .description("The file to create or replace. Missing folders are created.")
            .required(true)
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
            .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
            .build();

    static final Relationship SUCCESS = new Relationship.Builder()
            .name("success")
            .description("The file is on disk.")
            .build();
    static final Relationship FAILURE = new Relationship.Builder()
            .name("failure")
            .description("The file could not be written, and is as it was.")
            .build();

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(FILE_PATH);
    }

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
        String path = context.getProperty(FILE_PATH)
                .evaluateAttributeExpressions(flowFile)
                .getValue();
        try {
            Path file = Path.of(LoadProperties.path(context, FILE_PATH, flowFile.getAttributes()))
                    .toAbsolutePath();
            try (InputStream content = session.read(flowFile)) {
                store(content, file);
            }
            session.getProvenanceReporter().send(flowFile, file.toUri().toString());
            session.transfer(flowFile, SUCCESS);
        } catch (IOException | InvalidPathException | QvdException e) {
            Failures.route(session, flowFile, FAILURE, getLogger(), path + " was not changed", e);
        }
    }

    private static void store(InputStream content, Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new QvdException("It is a folder. End File Path with the name of a file.");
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
