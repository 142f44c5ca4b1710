package io.github.nifiqvd.processors;

import static io.github.nifiqvd.services.Descriptors.relationship;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.load.Load;
import io.github.nifiqvd.core.merge.MergeCounts;
import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.store.LockedTarget;
import io.github.nifiqvd.core.store.StoreOptions;
import io.github.nifiqvd.core.store.Target;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import io.github.nifiqvd.core.watermark.Window;
import io.github.nifiqvd.core.watermark.WindowAttributes;
import io.github.nifiqvd.services.ScratchProperty;
import io.github.nifiqvd.services.ThreadsProperty;
import io.github.nifiqvd.services.record.RecordTable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.ReadsAttributes;
import org.apache.nifi.annotation.behavior.Restricted;
import org.apache.nifi.annotation.behavior.Restriction;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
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
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;

@Tags({"qvd", "qlik", "merge", "upsert", "append", "incremental", "cdc", "put"})
@CapabilityDescription("""
        Applies a change set to a QVD on disk: inserts, updates and deletes, found by key, flag, live keys or change \
        log. The rows and the new watermark are stored in one atomic rename, and if nothing changes the file is not \
        touched. The change set is a QVD, or anything that a Record Reader reads.""")
@SeeAlso({QueryDatabaseDelta.class, GetQvdWatermark.class})
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@ReadsAttributes({
    @ReadsAttribute(attribute = "qvd.delta.*", description = "The window, from QueryDatabaseDelta or GetQvdWatermark"),
    @ReadsAttribute(
            attribute = MergeProperties.MAX_DELETED_ATTRIBUTE,
            description = "Overrides Max Deleted Percent for this FlowFile")
})
@WritesAttributes({
    @WritesAttribute(attribute = "qvd.merge.inserted", description = "The number of rows added"),
    @WritesAttribute(attribute = "qvd.merge.updated", description = "The number of rows whose values changed"),
    @WritesAttribute(attribute = "qvd.merge.deleted", description = "The number of rows removed"),
    @WritesAttribute(attribute = "qvd.merge.total", description = "The number of rows that the QVD now holds"),
    @WritesAttribute(attribute = Failures.ATTRIBUTE, description = Failures.DESCRIPTION)
})
@Restricted(
        restrictions = {
            @Restriction(
                    requiredPermission = RequiredPermission.READ_FILESYSTEM,
                    explanation = "Reads any QVD that NiFi may read."),
            @Restriction(
                    requiredPermission = RequiredPermission.WRITE_FILESYSTEM,
                    explanation = "Creates or replaces a QVD wherever NiFi may write.")
        })
@UseCase(
        description = "Keep a QVD equal to a table whose rows are added, changed and deleted",
        keywords = {"upsert", "delete"},
        configuration = """
                Feed it from QueryDatabaseDelta, with the same "QVD Path" and "Delta Tag State Service".
                Set "Key Fields" to id, "Live Keys Query" to SELECT id FROM the table, and the connection pool.""")
@UseCase(
        description = "Add daily CSV files to a QVD",
        keywords = {"csv", "append"},
        configuration = """
                Set "Record Reader" to a StrictCsvReader and "Merge Strategy" to "Append".
                Set "Key Fields" if the files may repeat rows.""")
@UseCase(
        description = "Apply Debezium events to a QVD",
        keywords = {"kafka", "cdc", "debezium"},
        configuration = """
                Flatten the events with Debezium's ExtractNewRecordState, adding the field op and rewriting deletes.
                Set "Record Reader", "Key Fields", "Merge Strategy" to "Change Log" and "Change Format" to "Debezium".
                Give the incoming connection the first-in-first-out prioritizer, and keep one concurrent task.""")
@UseCase(
        description = "Keep one QVD a month",
        keywords = {"segment", "partition"},
        configuration = """
                Set "QVD Path" to /data/Orders_*.qvd, "Segment Field" to a date field and "Segment By" to "Month".""")
public class MergeQvdIncremental extends AbstractProcessor implements VerifiableProcessor {
    static final Relationship SUCCESS = relationship("success", "The change set, once the QVD is safely on disk.");
    static final Relationship UNCHANGED = relationship(
            "unchanged", "The change set held nothing new, or a newer one had been merged. The QVD was not touched.");
    static final Relationship RETRY = relationship(
            "retry", "The QVD was locked, or the disk or the database was not available. It may work later.");
    static final Relationship FAILURE =
            relationship("failure", "The change set cannot be merged as it is. The QVD was not touched.");

    private static final List<PropertyDescriptor> PROPERTIES = List.of(
            MergeProperties.QVD_PATH,
            MergeProperties.RECORD_READER,
            MergeProperties.STATE_SERVICE,
            MergeProperties.STRATEGY,
            MergeProperties.KEY_FIELDS,
            MergeProperties.DELETE_FLAG,
            LiveKeysProperties.QUERY,
            LiveKeysProperties.POOL,
            LiveKeysProperties.TIMEOUT,
            LiveKeysProperties.QVD,
            LiveKeysProperties.SCOPE_FIELD,
            LiveKeysProperties.SCOPE_START,
            MergeProperties.CHANGE_FORMAT,
            MergeProperties.OPERATION_FIELD,
            MergeProperties.SEQUENCE_FIELD,
            MergeProperties.SEGMENT_FIELD,
            MergeProperties.SEGMENT_BY,
            MergeProperties.MAX_DELETED,
            MergeProperties.SCHEMA_CHANGE,
            MergeProperties.BACKUPS,
            ThreadsProperty.DESCRIPTOR,
            ScratchProperty.DESCRIPTOR);

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS, UNCHANGED, RETRY, FAILURE);
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        return Stream.concat(MergeProperties.validate(context).stream(), LiveKeysProperties.validate(context).stream())
                .toList();
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile flowFile = session.get();
        if (flowFile == null) {
            return;
        }
        String name = "The QVD";
        Target target;
        Load.Result result;
        try (Scratch scratch = new Scratch(ScratchProperty.folder(context))) {
            target = MergeProperties.target(context, flowFile.getAttributes());
            name = new File(target.toString()).getName();
            result = merge(context, session, flowFile, target, scratch);
        } catch (UncheckedIOException e) {
            // Of several segments, some may have been renamed. The watermark has not moved, though.
            String outcome = name + (name.contains("*") ? " was not brought up to date" : " was not changed");
            Failures.route(session, flowFile, RETRY, getLogger(), outcome, e);
            return;
        } catch (RuntimeException e) {
            Failures.route(session, flowFile, FAILURE, getLogger(), name + " was not changed", e);
            return;
        }
        report(session, Failures.clear(session, flowFile), target, result);
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog logger, Map<String, String> attributes) {
        return MergeVerification.results(context, attributes);
    }

    private Load.Result merge(
            ProcessContext context, ProcessSession session, FlowFile flowFile, Target target, Scratch scratch) {
        Map<String, String> attributes = flowFile.getAttributes();
        Fragments.refuse(attributes);
        MergeRules.Builder rules = MergeProperties.rules(context, attributes);
        List<String> keys = rules.build().keyFields();
        WatermarkPolicy policy = LoadProperties.policy(context);
        Window window = WindowAttributes.parse(attributes, policy.now(Clock.system(ZoneId.systemDefault())))
                .orElse(null);
        Load load = new Load(
                readChanges(context, session, flowFile, scratch),
                window,
                PropertyValues.isSet(context, MergeProperties.STATE_SERVICE) ? policy : null);
        StoreOptions options = new StoreOptions(
                scratch,
                ThreadsProperty.workers(context),
                context.getProperty(MergeProperties.BACKUPS).asInteger(),
                StoreOptions.DEFAULT_LOCK_TIMEOUT);
        try (LockedTarget locked = target.lock(options)) {
            return load.into(locked, rules, () -> LiveKeysProperties.read(context, attributes, keys, scratch));
        }
    }

    /** Stock readers tell of bad content with an IOException, which no retry would mend. */
    private Table readChanges(ProcessContext context, ProcessSession session, FlowFile flowFile, Scratch scratch) {
        RecordReaderFactory readers =
                context.getProperty(MergeProperties.RECORD_READER).asControllerService(RecordReaderFactory.class);
        try (InputStream in = session.read(flowFile)) {
            if (readers == null) {
                return new QvdReader(in, scratch).load();
            }
            try (RecordReader reader = readers.createRecordReader(flowFile, in, getLogger())) {
                return RecordTable.read(reader, TableInfo.named(""), scratch, ThreadsProperty.workers(context));
            }
        } catch (IOException | MalformedRecordException | SchemaNotFoundException | QvdException e) {
            String hint = readers == null ? " Content other than a QVD needs a Record Reader." : "";
            throw new QvdException("the change set cannot be read. " + Failures.describe(e) + hint, e);
        }
    }

    private static void report(ProcessSession session, FlowFile flowFile, Target target, Load.Result result) {
        MergeCounts counts = result.counts();
        FlowFile merged = session.putAllAttributes(
                flowFile,
                Map.of(
                        "qvd.merge.inserted", Long.toString(counts.inserted()),
                        "qvd.merge.updated", Long.toString(counts.updated()),
                        "qvd.merge.deleted", Long.toString(counts.deleted()),
                        "qvd.merge.total", Long.toString(counts.total())));
        if (result.outcome() != Load.Outcome.WRITTEN) {
            boolean outOfDate = result.outcome() == Load.Outcome.OUT_OF_DATE;
            session.getProvenanceReporter().route(merged, UNCHANGED, outOfDate ? "Out of date" : "Nothing new");
            session.transfer(merged, UNCHANGED);
            return;
        }
        session.adjustCounter("Rows Inserted", counts.inserted(), false);
        session.adjustCounter("Rows Updated", counts.updated(), false);
        session.adjustCounter("Rows Deleted", counts.deleted(), false);
        String details =
                counts.inserted() + " inserted, " + counts.updated() + " updated, " + counts.deleted() + " deleted";
        session.getProvenanceReporter()
                .send(merged, new File(target.toString()).toURI().toString(), details);
        session.transfer(merged, SUCCESS);
    }
}
