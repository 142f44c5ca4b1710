package io.github.nifiqvd.processors;

import static io.github.nifiqvd.processors.PropertyValues.is;
import static io.github.nifiqvd.processors.PropertyValues.isSet;
import static io.github.nifiqvd.processors.PropertyValues.require;
import static io.github.nifiqvd.processors.PropertyValues.text;
import static io.github.nifiqvd.services.Descriptors.choice;
import static io.github.nifiqvd.services.Descriptors.constant;
import static io.github.nifiqvd.services.Descriptors.invalid;
import static io.github.nifiqvd.services.Descriptors.perTable;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.merge.ChangeFormat;
import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.merge.SchemaChange;
import io.github.nifiqvd.core.merge.Segmentation;
import io.github.nifiqvd.core.merge.Strategy;
import io.github.nifiqvd.core.store.Target;
import io.github.nifiqvd.core.value.FieldList;
import io.github.nifiqvd.services.Descriptors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.processor.util.StandardValidators;
import org.apache.nifi.serialization.RecordReaderFactory;

/** The properties of MergeQvdIncremental, and what they mean to core. One that the canvas hides has no effect. */
final class MergeProperties {
    static final String MAX_DELETED_ATTRIBUTE = "qvd.merge.max.deleted.percent";

    static final AllowableValue APPEND = choice("Append", """
            Adds new rows. With Key Fields a known key is not added again. Without, rows that the window of an \
            earlier run brought are not added again.""");
    static final AllowableValue UPSERT =
            choice("Upsert", "Adds rows with a new key and replaces those with a known one.");
    private static final AllowableValue CHANGE_LOG = choice("Change Log", """
            Each row says whether it is an insert, an update or a delete. After a full read, the rows that it lacks go.""");
    private static final AllowableValue REPLACE = choice("Replace", "The rows become the whole table.");

    private static final AllowableValue REPLICATE =
            choice("Qlik Replicate", "The rows of a __ct table, with header__change_seq and header__change_oper.");
    private static final AllowableValue DEBEZIUM = choice("Debezium", "Flattened events, with __op or __deleted.");
    private static final AllowableValue NAMED = choice("Named Fields", "Operation Field holds I, U or D.");

    static final PropertyDescriptor QVD_PATH = LoadProperties.qvdPath("""
            The QVD to merge into, created if missing. With a * in its name, there is one QVD for each segment.""");
    static final PropertyDescriptor RECORD_READER = new PropertyDescriptor.Builder()
            .name("Record Reader")
            .description("Reads the change set. Without one the content must be a QVD, whose exact values are kept.")
            .identifiesControllerService(RecordReaderFactory.class)
            .build();
    static final PropertyDescriptor STRATEGY = new PropertyDescriptor.Builder()
            .name("Merge Strategy")
            .description("How the rows of the change set meet the stored ones.")
            .required(true)
            .allowableValues(APPEND, UPSERT, CHANGE_LOG, REPLACE)
            .defaultValue(UPSERT.getValue())
            .build();
    static final PropertyDescriptor KEY_FIELDS = perTable("Key Fields", """
                    The fields that identify a row, separated by commas. Optional for Append and Replace.""").build();
    static final PropertyDescriptor DELETE_FLAG = perTable("Delete Flag Field", """
                    A row whose value here is anything but NULL, empty, 0, false, F, N or no removes its key and is \
                    not stored.""")
            .dependsOn(STRATEGY, APPEND, UPSERT)
            .build();
    static final PropertyDescriptor CHANGE_FORMAT = new PropertyDescriptor.Builder()
            .name("Change Format")
            .description("Which fields say what happened to a row. They are not stored.")
            .required(true)
            .allowableValues(REPLICATE, DEBEZIUM, NAMED)
            .defaultValue(REPLICATE.getValue())
            .dependsOn(STRATEGY, CHANGE_LOG)
            .build();
    static final PropertyDescriptor OPERATION_FIELD = perTable("Operation Field", "The field that holds I, U or D.")
            .required(true)
            .dependsOn(CHANGE_FORMAT, NAMED)
            .build();
    static final PropertyDescriptor SEQUENCE_FIELD = perTable(
                    "Sequence Field", "The field that orders the changes of a key. By default they apply as they come.")
            .dependsOn(CHANGE_FORMAT, DEBEZIUM, NAMED)
            .build();
    static final PropertyDescriptor SEGMENT_FIELD = perTable(
                    "Segment Field", "The field that decides which QVD a row is in. QVD Path must then have a *.")
            .build();
    static final PropertyDescriptor SEGMENT_BY = new PropertyDescriptor.Builder()
            .name("Segment By")
            .description("What takes the place of the * in QVD Path: part of the field's date, or its value.")
            .required(true)
            .allowableValues("Year", "Month", "Day", "Value")
            .defaultValue("Month")
            .dependsOn(SEGMENT_FIELD)
            .build();
    static final PropertyDescriptor MAX_DELETED = new PropertyDescriptor.Builder()
            .name("Max Deleted Percent")
            .description("""
                    A merge fails if the rows that go for being absent, from the live keys or from a full read, are \
                    the whole table or more than this share of a table of over 100 rows. 100 allows any. The \
                    attribute qvd.merge.max.deleted.percent overrides it for one FlowFile.""")
            .required(true)
            .defaultValue(Integer.toString(MergeRules.DEFAULT_MAX_DELETED_PERCENT))
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
            .addValidator(StandardValidators.createLongValidator(0, 100, true))
            .build();
    static final PropertyDescriptor SCHEMA_CHANGE = new PropertyDescriptor.Builder()
            .name("Schema Change")
            .description("What happens when the fields of the change set are not the stored ones.")
            .required(true)
            .allowableValues(
                    choice("Add Fields", "A new field is added. A missing field is an error."),
                    choice("Union", "A new field is added. A missing one keeps its values, and is NULL in new rows."),
                    choice("Fail", "Any difference is an error."))
            .defaultValue("Add Fields")
            .build();
    static final PropertyDescriptor BACKUPS = new PropertyDescriptor.Builder()
            .name("Backups To Keep")
            .description("How many earlier versions stay beside each QVD, under names that *.qvd does not match.")
            .required(true)
            .defaultValue("0")
            .addValidator(StandardValidators.NON_NEGATIVE_INTEGER_VALIDATOR)
            .build();
    static final PropertyDescriptor STATE_SERVICE = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(LoadProperties.STATE_SERVICE)
            .description("""
                    Checks the change set's window and stamps the new watermark. It must be the service that opened \
                    the window. Without one, no watermark is stamped.""")
            .required(false)
            .build();

    private MergeProperties() {}

    static List<ValidationResult> validate(ValidationContext context) {
        List<ValidationResult> problems = new ArrayList<>();
        if (!isSet(context, KEY_FIELDS)) {
            if (is(context, STRATEGY, UPSERT) || is(context, STRATEGY, CHANGE_LOG)) {
                problems.add(invalid(KEY_FIELDS, """
                        rows can be updated only by key. A table without one can be appended to, or replaced in full"""));
            } else if (keepsHistory(context) && (isSet(context, DELETE_FLAG) || LiveKeysProperties.areSet(context))) {
                problems.add(invalid(KEY_FIELDS, "a delete flag or live keys can remove rows only by key"));
            }
        }
        if (is(context, STRATEGY, CHANGE_LOG)
                && is(context, CHANGE_FORMAT, NAMED)
                && !isSet(context, OPERATION_FIELD)) {
            problems.add(invalid(OPERATION_FIELD, "Named Fields needs the name of the field that holds I, U or D"));
        }
        boolean fixed = Stream.of(QVD_PATH, SEGMENT_FIELD)
                .noneMatch(each -> context.getProperty(each).isExpressionLanguagePresent());
        if (fixed
                && isSet(context, QVD_PATH)
                && PropertyValues.unevaluated(context, QVD_PATH).contains("*") != isSet(context, SEGMENT_FIELD)) {
            problems.add(invalid(SEGMENT_FIELD, "it and a * in QVD Path are set together or not at all"));
        }
        return problems;
    }

    /** Whether rows go only by flag or by live keys. */
    static boolean keepsHistory(PropertyContext context) {
        return is(context, STRATEGY, APPEND) || is(context, STRATEGY, UPSERT);
    }

    static Target target(PropertyContext context, Map<String, String> attributes) {
        String field = text(context, SEGMENT_FIELD, attributes);
        return Target.of(
                PropertyValues.path(context, QVD_PATH, attributes),
                field == null ? null : new Segmentation(field, constant(context, SEGMENT_BY, Segmentation.By.class)));
    }

    static MergeRules.Builder rules(PropertyContext context, Map<String, String> attributes) {
        MergeRules.Builder rules = MergeRules.builder(constant(context, STRATEGY, Strategy.class))
                .keyFields(FieldList.parse(Descriptors.evaluate(context, KEY_FIELDS, attributes)))
                .deleteFlagField(keepsHistory(context) ? text(context, DELETE_FLAG, attributes) : null)
                .maxDeletedPercent(maxDeletedPercent(context, attributes))
                .schemaChange(constant(context, SCHEMA_CHANGE, SchemaChange.class))
                .loadId(attributes.get(CoreAttributes.UUID.key()));
        return is(context, STRATEGY, CHANGE_LOG) ? rules.changeFormat(changeFormat(context, attributes)) : rules;
    }

    private static ChangeFormat changeFormat(PropertyContext context, Map<String, String> attributes) {
        if (is(context, CHANGE_FORMAT, REPLICATE)) {
            return new ChangeFormat.Replicate();
        }
        String sequence = text(context, SEQUENCE_FIELD, attributes);
        return is(context, CHANGE_FORMAT, DEBEZIUM)
                ? new ChangeFormat.Debezium(sequence)
                : new ChangeFormat.Named(require(context, OPERATION_FIELD, attributes), sequence);
    }

    private static int maxDeletedPercent(PropertyContext context, Map<String, String> attributes) {
        String override = attributes.getOrDefault(MAX_DELETED_ATTRIBUTE, "").strip();
        String percent = override.isEmpty() ? require(context, MAX_DELETED, attributes) : override;
        if (!percent.matches("100|\\d\\d?")) {
            throw QvdException.of(
                    "%s is '%s'. Give a whole number from 0 to 100.",
                    override.isEmpty() ? MAX_DELETED.getName() : "the attribute " + MAX_DELETED_ATTRIBUTE, percent);
        }
        return Integer.parseInt(percent);
    }
}
