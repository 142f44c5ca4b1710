package io.github.nifiqvd.processors;

import static io.github.nifiqvd.services.Descriptors.choice;
import static io.github.nifiqvd.services.Descriptors.relationship;

import io.github.nifiqvd.core.load.TimeWindows;
import io.github.nifiqvd.core.store.Target;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import io.github.nifiqvd.core.watermark.Window;
import io.github.nifiqvd.core.watermark.WindowAttributes;
import io.github.nifiqvd.services.Descriptors;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.Restricted;
import org.apache.nifi.annotation.behavior.Restriction;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.configuration.DefaultSchedule;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.RequiredPermission;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;

@Tags({"qvd", "qlik", "watermark", "incremental", "delta"})
@CapabilityDescription("""
        Says from when a source must be read so that a QVD misses nothing. Put it before any processor that reads \
        changes, such as ExecuteSQLRecord, InvokeHTTP or FetchFile, and let its attributes travel with the result to \
        MergeQvdIncremental. The content is left alone.""")
@SeeAlso({MergeQvdIncremental.class, QueryDatabaseDelta.class})
@InputRequirement(InputRequirement.Requirement.INPUT_ALLOWED)
@DefaultSchedule(period = "1 min")
@WritesAttributes({
    @WritesAttribute(attribute = WindowAttributes.FULL, description = "Whether everything must be read"),
    @WritesAttribute(
            attribute = WindowAttributes.FROM,
            description = "The time to read from, inclusive, as 2026-07-07 13:45:00. Absent for a full read"),
    @WritesAttribute(attribute = WindowAttributes.TO, description = "The new watermark. The read needs no upper bound"),
    @WritesAttribute(attribute = WindowAttributes.REASON, description = "Why everything must be read"),
    @WritesAttribute(attribute = "qvd.delta.*", description = "The rest of the window, for MergeQvdIncremental"),
    @WritesAttribute(attribute = Failures.ATTRIBUTE, description = Failures.DESCRIPTION)
})
@Restricted(
        restrictions =
                @Restriction(
                        requiredPermission = RequiredPermission.READ_FILESYSTEM,
                        explanation = "Reads the header of any QVD that NiFi may read."))
@UseCase(
        description = "Load a QVD incrementally from a web service",
        keywords = {"rest", "http", "api"},
        configuration = """
                Set "QVD Path" to the QVD and "Time Zone" on the state service to the zone of the service's times.
                Connect "incremental" to an InvokeHTTP that asks for changes since ${qvd.delta.from:urlEncode()}, and \
                "full" to one that asks for everything. Send both responses to MergeQvdIncremental, with a Record Reader.""")
@UseCase(
        description = "Derive a QVD from others, transforming only the rows that changed",
        keywords = {"transform", "layer"},
        configuration = """
                Set "Last Check Type" to "Inputs", "Input QVD Paths" to the QVDs that are read and "QVD Path" to the result.
                Fetch the input, keep the rows changed since ${qvd.delta.from} unless ${qvd.delta.full} is true, \
                and send them to MergeQvdIncremental. The template incremental-transform does this.""")
public class GetQvdWatermark extends AbstractProcessor implements VerifiableProcessor {
    private static final AllowableValue RUN_TIME =
            choice("Run Time", "NiFi's clock, in the Time Zone of the state service.");
    private static final AllowableValue INPUTS = choice("Inputs", """
            The earliest watermark of the input QVDs. An input that has been read in full since the last run causes \
            a full run.""");

    static final PropertyDescriptor QVD_PATH = LoadProperties.qvdPath("""
            The QVDs that the run will merge into, separated by commas or lines, with * for segments. The earliest \
            of their watermarks counts.""");
    static final PropertyDescriptor LAST_CHECK_TYPE = new PropertyDescriptor.Builder()
            .name("Last Check Type")
            .description("What becomes the new watermark.")
            .required(true)
            .allowableValues(RUN_TIME, INPUTS)
            .defaultValue(RUN_TIME.getValue())
            .build();
    static final PropertyDescriptor INPUT_PATHS = Descriptors.path("Input QVD Paths", """
                    The QVDs that the run will read, separated by commas or lines, with * for segments.""")
            .dependsOn(LAST_CHECK_TYPE, INPUTS)
            .build();

    static final Relationship INCREMENTAL =
            relationship("incremental", "The changes since qvd.delta.from must be read.");
    static final Relationship FULL = relationship("full", "Everything must be read.");
    static final Relationship FAILURE =
            relationship("failure", "A QVD is damaged or cannot be read, or an input is missing.");

    private static final List<PropertyDescriptor> PROPERTIES = List.of(
            LoadProperties.STATE_SERVICE, QVD_PATH, LAST_CHECK_TYPE, INPUT_PATHS, LoadProperties.FORCE_FULL_LOAD);

    private final Clock clock;

    public GetQvdWatermark() {
        this(Clock.system(ZoneId.systemDefault()));
    }

    GetQvdWatermark(Clock clock) {
        this.clock = clock;
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(INCREMENTAL, FULL, FAILURE);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile flowFile = Runs.begin(context, session);
        if (flowFile == null) {
            return;
        }
        Window window;
        try {
            window = open(context, flowFile.getAttributes());
        } catch (RuntimeException e) {
            Failures.route(session, flowFile, FAILURE, getLogger(), "No window was opened", e);
            return;
        }
        session.transfer(Runs.withWindow(session, flowFile, window), window.isFull() ? FULL : INCREMENTAL);
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog logger, Map<String, String> attributes) {
        return new Verification()
                .step(
                        "Read the watermarks",
                        () -> "The next run would read "
                                + open(context, attributes).describe())
                .results();
    }

    private Window open(ProcessContext context, Map<String, String> attributes) {
        WatermarkPolicy policy = LoadProperties.policy(context);
        TimeWindows windows = new TimeWindows(
                targets(context, QVD_PATH, attributes), policy, LoadProperties.forcesFullLoad(context, attributes));
        OffsetDateTime now = policy.now(clock);
        return PropertyValues.is(context, LAST_CHECK_TYPE, INPUTS)
                ? windows.following(targets(context, INPUT_PATHS, attributes), now)
                : windows.until(now);
    }

    private static List<Target> targets(
            PropertyContext context, PropertyDescriptor property, Map<String, String> attributes) {
        return PropertyValues.paths(context, property, attributes).stream()
                .map(path -> Target.of(path, null))
                .toList();
    }
}
