package io.github.nifiqvd.processors;

import static io.github.nifiqvd.services.Descriptors.relationship;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.PrimaryNodeOnly;
import org.apache.nifi.annotation.behavior.Stateful;
import org.apache.nifi.annotation.behavior.TriggerSerially;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.configuration.DefaultSchedule;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.state.Scope;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.processor.util.StandardValidators;

@Tags({"qvd", "qlik", "list", "file", "folder"})
@CapabilityDescription("""
        Emits an empty FlowFile, for FetchFile, for each file of a folder that is new or has changed. That includes a \
        file that is moved, copied or restored there with an old modification time, which ListFile passes over \
        unless it is given a cache server.""")
@InputRequirement(InputRequirement.Requirement.INPUT_FORBIDDEN)
@TriggerSerially
@PrimaryNodeOnly
@DefaultSchedule(period = "10 sec")
@Stateful(
        scopes = Scope.CLUSTER,
        description = "A hash of the path, size and time of each listed file. Clear it to list all files again.")
@WritesAttributes({
    @WritesAttribute(attribute = "filename", description = "The file's name"),
    @WritesAttribute(attribute = "absolute.path", description = "The file's folder")
})
public class ListChangedFiles extends AbstractProcessor {
    static final PropertyDescriptor INPUT_DIRECTORY = new PropertyDescriptor.Builder()
            .name("Input Directory")
            .description("The folder to watch, without its subfolders.")
            .required(true)
            .expressionLanguageSupported(ExpressionLanguageScope.ENVIRONMENT)
            .addValidator(StandardValidators.createDirectoryExistsValidator(true, false))
            .build();
    static final PropertyDescriptor FILE_FILTER = new PropertyDescriptor.Builder()
            .name("File Filter")
            .description("A regular expression for the whole name of the files to list.")
            .required(true)
            .defaultValue("[^.].*")
            .addValidator(StandardValidators.REGULAR_EXPRESSION_VALIDATOR)
            .build();
    static final PropertyDescriptor MINIMUM_FILE_AGE = new PropertyDescriptor.Builder()
            .name("Minimum File Age")
            .description("How long a file must have been left alone, so that it is not read while it is written.")
            .required(true)
            .defaultValue("10 sec")
            .addValidator(StandardValidators.TIME_PERIOD_VALIDATOR)
            .build();

    static final Relationship SUCCESS = relationship("success", "One FlowFile for each new or changed file.");

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(INPUT_DIRECTORY, FILE_FILTER, MINIMUM_FILE_AGE);
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        Path folder = Path.of(context.getProperty(INPUT_DIRECTORY)
                        .evaluateAttributeExpressions()
                        .getValue())
                .toAbsolutePath();
        Pattern filter = Pattern.compile(context.getProperty(FILE_FILTER).getValue());
        Duration minimumAge = context.getProperty(MINIMUM_FILE_AGE).asDuration();
        try {
            Map<String, String> before = session.getState(Scope.CLUSTER).toMap();
            Map<String, String> listed = new HashMap<>();
            files(folder, filter).forEach((path, attributes) -> {
                String version = version(path, attributes);
                if (before.containsKey(version)) {
                    listed.put(version, "");
                } else if (isSettled(attributes, minimumAge)) {
                    listed.put(version, "");
                    FlowFile flowFile = session.putAllAttributes(
                            session.create(),
                            Map.of("filename", path.getFileName().toString(), "absolute.path", folder.toString()));
                    session.transfer(flowFile, SUCCESS);
                }
            });
            if (!listed.keySet().equals(before.keySet())) {
                session.setState(listed, Scope.CLUSTER);
            }
        } catch (IOException | DirectoryIteratorException e) {
            throw new ProcessException(folder + " could not be listed: " + Failures.describe(e), e);
        }
    }

    private SortedMap<Path, BasicFileAttributes> files(Path folder, Pattern filter) throws IOException {
        SortedMap<Path, BasicFileAttributes> files = new TreeMap<>();
        try (DirectoryStream<Path> paths = Files.newDirectoryStream(
                folder, path -> filter.matcher(path.getFileName().toString()).matches())) {
            for (Path path : paths) {
                try {
                    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
                    if (attributes.isRegularFile()) {
                        files.put(path, attributes);
                    }
                } catch (NoSuchFileException e) {
                    getLogger().debug("{} went away while its folder was listed", path, e);
                }
            }
        }
        return files;
    }

    /** A time far in the future comes from a wrong clock, and must not hold the file back until then. */
    private static boolean isSettled(BasicFileAttributes file, Duration minimumAge) {
        return Duration.between(file.lastModifiedTime().toInstant(), Instant.now())
                        .abs()
                        .compareTo(minimumAge)
                >= 0;
    }

    /** Short, because ZooKeeper keeps at most a megabyte of state for a processor. */
    private static String version(Path path, BasicFileAttributes file) {
        String identity = path + "\0" + file.size() + "\0" + file.lastModifiedTime();
        return Long.toUnsignedString(
                UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).getLeastSignificantBits(), 36);
    }
}
