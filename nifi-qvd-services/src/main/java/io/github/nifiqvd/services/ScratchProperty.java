package io.github.nifiqvd.services;

import java.nio.file.Path;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.util.StandardValidators;
import org.jspecify.annotations.Nullable;

/** The Scratch Directory property, which every component that holds a table has. */
public final class ScratchProperty {
    public static final PropertyDescriptor DESCRIPTOR = new PropertyDescriptor.Builder()
            .name("Scratch Directory")
            .description("""
                    An existing folder for tables that are too large for the heap. It needs twice as much free space \
                    as the largest QVD, on a local disk. Small files never touch it, and nothing is left in it. \
                    The default is the JVM's temporary folder.""")
            .expressionLanguageSupported(ExpressionLanguageScope.ENVIRONMENT)
            .addValidator(ScratchProperty::validate)
            .build();

    private ScratchProperty() {}

    /** Null for the default folder. */
    public static @Nullable Path folder(PropertyContext context) {
        String folder =
                context.getProperty(DESCRIPTOR).evaluateAttributeExpressions().getValue();
        return folder == null || folder.isBlank() ? null : Path.of(folder);
    }

    private static ValidationResult validate(String subject, String input, ValidationContext context) {
        return input.isBlank()
                ? new ValidationResult.Builder().valid(true).build()
                : StandardValidators.createDirectoryExistsValidator(true, false).validate(subject, input, context);
    }
}
