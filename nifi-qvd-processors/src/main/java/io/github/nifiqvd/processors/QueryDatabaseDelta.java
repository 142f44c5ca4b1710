package io.github.nifiqvd.processors;

import static io.github.nifiqvd.services.Descriptors.relationship;

import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.format.QvdWriter;
import io.github.nifiqvd.core.jdbc.Database;
import io.github.nifiqvd.core.jdbc.DatabaseTable;
import io.github.nifiqvd.core.jdbc.Relation;
import io.github.nifiqvd.core.load.Extraction;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.store.Target;
import io.github.nifiqvd.core.store.TargetState;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.watermark.Window;
import io.github.nifiqvd.core.watermark.WindowAttributes;
import io.github.nifiqvd.services.ScratchProperty;
import io.github.nifiqvd.services.record.QvdRecordSink;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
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
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.RequiredPermission;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;

@Tags({"qvd", "qlik", "sql", "jdbc", "database", "incremental", "delta", "cdc"})
@CapabilityDescription("""
        Reads from a database the rows that a QVD lacks, going by the watermark in that QVD, and emits them as one \
        QVD for MergeQvdIncremental. It keeps no state, so a run that is lost or a QVD that is restored only makes \
        the next run read more. A FlowFile is emitted even if no row changed, because deletes may be due.""")
@SeeAlso({MergeQvdIncremental.class, GetQvdWatermark.class})
@InputRequirement(InputRequirement.Requirement.INPUT_ALLOWED)
@DefaultSchedule(period = "1 min")
@WritesAttributes({
    @WritesAttribute(attribute = WindowAttributes.FULL, description = "Whether the source was read in full"),
    @WritesAttribute(attribute = WindowAttributes.FROM, description = "Where the read began. Absent for a full read"),
    @WritesAttribute(attribute = WindowAttributes.TO, description = "The new watermark"),
    @WritesAttribute(attribute = WindowAttributes.REASON, description = "Why the source was read in full"),
    @WritesAttribute(attribute = "qvd.delta.*", description = "The rest of the window, for MergeQvdIncremental"),
    @WritesAttribute(attribute = "record.count", description = "The number of rows read"),
    @WritesAttribute(attribute = "filename", description = "The QVD's name, without any * for segments"),
    @WritesAttribute(attribute = "mime.type", description = QvdRecordSink.MIME_TYPE),
    @WritesAttribute(attribute = Failures.ATTRIBUTE, description = Failures.DESCRIPTION)
})
@Restricted(
        restrictions =
                @Restriction(
                        requiredPermission = RequiredPermission.READ_FILESYSTEM,
                        explanation = "Reads the header of any QVD that NiFi may read."))
@UseCase(
        description = "Keep a QVD up to date from a table with a modification time",
        keywords = {"upsert", "timestamp"},
        configuration = """
                Set "Table Name", "Watermark Column" and "QVD Path", and schedule the processor on the primary node.
                Connect "success" to a MergeQvdIncremental with the same "QVD Path" and "Delta Tag State Service".""")
@UseCase(
        description = "Load a table in full once, then follow its Qlik Replicate change table",
        keywords = {"cdc", "replicate"},
        configuration = """
                Set "Table Name" to the table and "Change Table Name" to its __ct table.
                Connect "success" to a MergeQvdIncremental whose "Merge Strategy" is "Change Log".""")
@UseCase(description = "Load a list of tables with one flow", configuration = """
                Send one FlowFile for each table, with attributes such as table, modified and key, and set the run \
                schedule to 0 sec.
                Set "Table Name" to ${table}, "Watermark Column" to ${modified} and "QVD Path" to /data/${table}.qvd.
                On MergeQvdIncremental use the same "QVD Path", and ${key} as "Key Fields".""")
public class QueryDatabaseDelta extends AbstractProcessor implements VerifiableProcessor {

    static final Relationship SUCCESS =
            relationship("success", "The change set, as a QVD with its window in attributes.");
    static final Relationship FAILURE = relationship(
            "failure", "The incoming FlowFile, or an empty one, if the source or the watermark could not be read.");

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return QueryProperties.ALL;
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS, FAILURE);
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        return QueryProperties.validate(context);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile flowFile = Runs.begin(context, session);
        if (flowFile == null) {
            return;
        }
        Map<String, String> attributes = flowFile.getAttributes();
        try (Scratch scratch = new Scratch(ScratchProperty.folder(context))) {
            Extraction.Result changes = withSource(
                    context,
                    attributes,
                    database -> open(context, attributes, database, scratch).read(scratch));
            flowFile = emit(session, flowFile, changes, scratch);
        } catch (RuntimeException e) {
            Failures.route(session, flowFile, FAILURE, getLogger(), "No changes were read", e);
            if (!context.hasNonLoopConnection()) {
                context.yield();
            }
            return;
        }
        session.transfer(flowFile, SUCCESS);
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog logger, Map<String, String> attributes) {
        return new Verification()
                .step("Connect to the database", () -> withSource(context, attributes, _ -> "Connected"))
                .step("Find the table and its columns", () -> describeColumns(context, attributes))
                .step("Read the watermark", () -> describeNextRun(context, attributes))
                .results();
    }

    private static String describeColumns(ProcessContext context, Map<String, String> attributes) {
        Relation rows = QueryProperties.query(context, attributes).rows();
        return "The columns are " + withSource(context, attributes, database -> database.columnsOf(rows));
    }

    private static String describeNextRun(ProcessContext context, Map<String, String> attributes) {
        try (Scratch scratch = new Scratch(null)) {
            Window window = withSource(
                    context,
                    attributes,
                    database -> open(context, attributes, database, scratch).window());
            return "The next run would read " + window.describe();
        }
    }

    private static <T> T withSource(
            ProcessContext context, Map<String, String> attributes, Function<Database, T> work) {
        return DatabaseProperties.withDatabase(context, attributes, QueryProperties.isolation(context), work);
    }

    private static Extraction open(
            ProcessContext context, Map<String, String> attributes, Database database, Scratch scratch) {
        Target target = Target.of(PropertyValues.path(context, QueryProperties.QVD_PATH, attributes), null);
        // The watermark is read before the clock, so that a merge in between cannot leave it ahead.
        TargetState state = target.state();
        return new Extraction(
                new DatabaseTable(database, QueryProperties.query(context, attributes), target.tableName(), scratch),
                state,
                LoadProperties.policy(context),
                LoadProperties.forcesFullLoad(context, attributes));
    }

    private static FlowFile emit(
            ProcessSession session, FlowFile flowFile, Extraction.Result changes, Scratch scratch) {
        Table rows = changes.rows();
        String filename = rows.info().name() + ".qvd";
        FlowFile result = session.write(flowFile, out -> QvdWriter.write(rows, Archive.NONE, filename, out, scratch));
        result = session.putAllAttributes(
                Runs.withWindow(session, result, changes.window()),
                Map.of(
                        CoreAttributes.FILENAME.key(),
                        filename,
                        CoreAttributes.MIME_TYPE.key(),
                        QvdRecordSink.MIME_TYPE,
                        "record.count",
                        Long.toString(rows.rows().count())));
        session.adjustCounter("Rows Read", rows.rows().count(), false);
        // Not the database's address, which may hold a password.
        session.getProvenanceReporter()
                .modifyContent(result, "Read " + changes.window().describe());
        return result;
    }
}
