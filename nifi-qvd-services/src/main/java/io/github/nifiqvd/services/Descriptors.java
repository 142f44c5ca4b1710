package io.github.nifiqvd.services;

import java.util.Map;
import java.util.Objects;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.Validator;
import org.apache.nifi.context.PropertyContext;

/** The kinds of property that the components have many of. */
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

    /** Empty when unset. */
    public static String evaluate(PropertyContext context, PropertyDescriptor property, Map<String, String> variables) {
        return Objects.requireNonNullElse(
                context.getProperty(property)
                        .evaluateAttributeExpressions(variables)
                        .getValue(),
                "");
    }
}
