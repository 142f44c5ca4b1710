package io.github.nifiqvd.services;

import static org.apache.nifi.schema.access.SchemaAccessUtils.SCHEMA_NAME_PROPERTY;
import static org.apache.nifi.schema.access.SchemaAccessUtils.SCHEMA_TEXT_PROPERTY;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.apache.nifi.avro.AvroSchemaValidator;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.util.StandardValidators;
import org.apache.nifi.schema.access.AvroSchemaTextStrategy;
import org.apache.nifi.schema.access.SchemaAccessStrategy;
import org.apache.nifi.schema.access.SchemaNamePropertyStrategy;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.schemaregistry.services.SchemaRegistry;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/**
 * NiFi's usual ways to pin a schema, by name or by text. The descriptors are our own because NiFi renamed its own
 * within 2.x, and a flow must mean the same on every version.
 */
final class SchemaProperties {
    private final PropertyDescriptor strategy;
    private final PropertyDescriptor registry;
    private final PropertyDescriptor name;
    private final PropertyDescriptor version;
    private final PropertyDescriptor branch;
    private final PropertyDescriptor text;

    /** @param unpinned the default strategy, under which the data decides */
    SchemaProperties(AllowableValue unpinned, String description) {
        strategy = new PropertyDescriptor.Builder()
                .name("Schema Access Strategy")
                .description(description)
                .allowableValues(unpinned, SCHEMA_NAME_PROPERTY, SCHEMA_TEXT_PROPERTY)
                .defaultValue(unpinned.getValue())
                .required(true)
                .build();
        registry = new PropertyDescriptor.Builder()
                .name("Schema Registry")
                .description("The registry that holds the named schema.")
                .identifiesControllerService(SchemaRegistry.class)
                .dependsOn(strategy, SCHEMA_NAME_PROPERTY)
                .required(true)
                .build();
        name = dependent(SCHEMA_NAME_PROPERTY, "Schema Name", "The schema's name in the registry.")
                .defaultValue("${schema.name}")
                .required(true)
                .build();
        version = dependent(SCHEMA_NAME_PROPERTY, "Schema Version", "The schema's version. The default is the latest.")
                .addValidator(StandardValidators.POSITIVE_INTEGER_VALIDATOR)
                .build();
        branch = dependent(SCHEMA_NAME_PROPERTY, "Schema Branch", "The schema's branch, if the registry has branches.")
                .build();
        text = dependent(SCHEMA_TEXT_PROPERTY, "Schema Text", """
                An Avro schema. Give a name that Avro does not allow, such as '%Order ID', as a field's alias.""")
                .addValidator(new AvroSchemaValidator())
                .defaultValue("${avro.schema}")
                .required(true)
                .build();
    }

    private PropertyDescriptor.Builder dependent(AllowableValue on, String propertyName, String description) {
        return Descriptors.text(propertyName, description)
                .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
                .dependsOn(strategy, on);
    }

    List<PropertyDescriptor> descriptors() {
        return List.of(strategy, registry, name, version, branch, text);
    }

    boolean isPinned(PropertyContext context) {
        return !strategy.getDefaultValue().equals(context.getProperty(strategy).getValue());
    }

    /** Null when no schema is pinned. */
    @Nullable
    RecordSchema pinned(PropertyContext context, Map<String, String> attributes)
            throws SchemaNotFoundException, IOException {
        if (!isPinned(context)) {
            return null;
        }
        SchemaAccessStrategy access = SCHEMA_TEXT_PROPERTY
                        .getValue()
                        .equals(context.getProperty(strategy).getValue())
                ? new AvroSchemaTextStrategy(context.getProperty(text))
                : new SchemaNamePropertyStrategy(
                        context.getProperty(registry).asControllerService(SchemaRegistry.class),
                        context.getProperty(name),
                        context.getProperty(branch),
                        context.getProperty(version));
        return access.getSchema(attributes, InputStream.nullInputStream(), null);
    }
}
