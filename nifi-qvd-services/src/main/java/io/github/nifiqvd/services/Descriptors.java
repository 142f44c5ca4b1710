package io.github.nifiqvd.services;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.components.Validator;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.util.StandardValidators;

/** The kinds of property, choice and relationship that the components have many of. */
public final class Descriptors {
    private Descriptors() {}

    public static PropertyDescriptor flag(String name, String description) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .allowableValues("true", "false")
                .defaultValue("false")
                .required(true)
                .build();
    }

    /** Optional, and empty counts as unset, so that a template can bind it to a parameter that nobody fills in. */
    public static PropertyDescriptor.Builder text(String name, String description) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .addValidator(Validator.VALID);
    }

    /** Optional, and open to attributes, so that one flow can serve a list of tables. */
    public static PropertyDescriptor.Builder perTable(String name, String description) {
        return text(name, description).expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES);
    }

    /** Required, and open to attributes. */
    public static PropertyDescriptor.Builder path(String name, String description) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .required(true)
                .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
                .addValidator(StandardValidators.NON_BLANK_VALIDATOR);
    }

    public static AllowableValue choice(String name, String description) {
        return new AllowableValue(name, name, description);
    }

    public static Relationship relationship(String name, String description) {
        return new Relationship.Builder().name(name).description(description).build();
    }

    public static ValidationResult invalid(PropertyDescriptor property, String explanation) {
        return new ValidationResult.Builder()
                .subject(property.getName())
                .explanation(explanation)
                .build();
    }

    /** The choice "Change Log" is the constant CHANGE_LOG. */
    public static <E extends Enum<E>> E constant(PropertyContext context, PropertyDescriptor property, Class<E> type) {
        return Enum.valueOf(
                type,
                context.getProperty(property)
                        .getValue()
                        .toUpperCase(Locale.ROOT)
                        .replace(' ', '_'));
    }

    /** Empty when unset. */
    public static String evaluate(PropertyContext context, PropertyDescriptor property, Map<String, String> variables) {
        return Objects.requireNonNullElse(
                context.getProperty(property)
                        .evaluateAttributeExpressions(variables)
                        .getValue(),
                "");
    }
}
