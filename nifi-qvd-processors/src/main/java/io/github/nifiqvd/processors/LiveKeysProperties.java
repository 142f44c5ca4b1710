package io.github.nifiqvd.processors;

import static io.github.nifiqvd.processors.MergeProperties.APPEND;
import static io.github.nifiqvd.processors.MergeProperties.STRATEGY;
import static io.github.nifiqvd.processors.MergeProperties.UPSERT;
import static io.github.nifiqvd.processors.PropertyValues.isSet;
import static io.github.nifiqvd.processors.PropertyValues.require;
import static io.github.nifiqvd.processors.PropertyValues.text;
import static io.github.nifiqvd.services.Descriptors.invalid;
import static io.github.nifiqvd.services.Descriptors.perTable;

import io.github.nifiqvd.core.load.KeysOfQvd;
import io.github.nifiqvd.core.merge.LiveKeys;
import io.github.nifiqvd.core.storage.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.jspecify.annotations.Nullable;

/** Where MergeQvdIncremental finds the keys that the source still has. */
final class LiveKeysProperties {
    static final PropertyDescriptor QUERY =
            perTable("Live Keys Query", """
                    A SELECT of the Key Fields of every row that the source has, run after the change set was read. \
                    Stored rows whose key it lacks are removed.""").dependsOn(STRATEGY, APPEND, UPSERT).build();
    static final PropertyDescriptor POOL = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(DatabaseProperties.POOL)
            .required(false)
            .dependsOn(QUERY)
            .build();
    static final PropertyDescriptor TIMEOUT = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(DatabaseProperties.QUERY_TIMEOUT)
            .dependsOn(QUERY)
            .build();
    static final PropertyDescriptor QVD = perTable(
                    "Live Keys QVD", "The path of a QVD that holds the live keys, instead of Live Keys Query.")
            .dependsOn(STRATEGY, APPEND, UPSERT)
            .build();
    static final PropertyDescriptor SCOPE_FIELD = perTable("Live Keys Scope Field", """
                    With Live Keys Scope Start, limits which rows the live keys can remove, so that the QVD keeps \
                    what the source has archived.""")
            .dependsOn(STRATEGY, APPEND, UPSERT)
            .build();
    static final PropertyDescriptor SCOPE_START = perTable("Live Keys Scope Start", """
                    A number, an ISO date or a text. Only rows whose Live Keys Scope Field is at least this can be removed.""")
            .dependsOn(STRATEGY, APPEND, UPSERT)
            .build();

    private LiveKeysProperties() {}

    static boolean areSet(PropertyContext context) {
        return MergeProperties.keepsHistory(context) && (isSet(context, QUERY) || isSet(context, QVD));
    }

    static List<ValidationResult> validate(ValidationContext context) {
        List<ValidationResult> problems = new ArrayList<>();
        if (!MergeProperties.keepsHistory(context)) {
            return problems;
        }
        if (isSet(context, QUERY) && isSet(context, QVD)) {
            problems.add(invalid(QVD, "only one of Live Keys Query and Live Keys QVD can be set"));
        }
        if (isSet(context, QUERY) && !isSet(context, POOL)) {
            problems.add(invalid(POOL, "Live Keys Query needs it"));
        }
        if (isSet(context, SCOPE_FIELD) && !areSet(context)) {
            problems.add(invalid(SCOPE_FIELD, "it has no effect without Live Keys Query or Live Keys QVD"));
        }
        if (isSet(context, SCOPE_FIELD) != isSet(context, SCOPE_START)) {
            problems.add(invalid(SCOPE_START, "it and Live Keys Scope Field are set together or not at all"));
        }
        return problems;
    }

    /** Null if there are none, as when one flow serves many tables and this one's attribute is empty. */
    static @Nullable LiveKeys read(
            PropertyContext context, Map<String, String> attributes, List<String> keyFields, Scratch scratch) {
        if (!areSet(context)) {
            return null;
        }
        // A scope that an attribute leaves empty must not put the whole archive at risk.
        LiveKeys.Scope scope = isSet(context, SCOPE_FIELD)
                ? new LiveKeys.Scope(
                        require(context, SCOPE_FIELD, attributes), require(context, SCOPE_START, attributes))
                : null;
        if (text(context, QVD, attributes) != null) {
            return new LiveKeys(
                    KeysOfQvd.read(Path.of(PropertyValues.path(context, QVD, attributes)), keyFields, scratch), scope);
        }
        String query = text(context, QUERY, attributes);
        return query == null
                ? null
                : new LiveKeys(
                        DatabaseProperties.withDatabase(
                                context, attributes, null, database -> database.read(query, scratch)),
                        scope);
    }
}
