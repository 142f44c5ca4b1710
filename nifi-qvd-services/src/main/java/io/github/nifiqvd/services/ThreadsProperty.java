package io.github.nifiqvd.services;

import io.github.nifiqvd.core.storage.Workers;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.util.StandardValidators;

/** The Max Threads property of the components that work on several fields at once. */
public final class ThreadsProperty {
    public static final PropertyDescriptor DESCRIPTOR = new PropertyDescriptor.Builder()
            .name("Max Threads")
            .description("The most threads that work on one FlowFile. No more are used than the machine has cores.")
            .required(true)
            .defaultValue("4")
            .expressionLanguageSupported(ExpressionLanguageScope.ENVIRONMENT)
            .addValidator(StandardValidators.POSITIVE_INTEGER_VALIDATOR)
            .build();

    private ThreadsProperty() {}

    public static Workers workers(PropertyContext context) {
        int limit =
                context.getProperty(DESCRIPTOR).evaluateAttributeExpressions().asInteger();
        return new Workers(Math.clamp(limit, 1, Runtime.getRuntime().availableProcessors()));
    }
}
