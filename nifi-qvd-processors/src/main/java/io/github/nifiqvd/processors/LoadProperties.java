package io.github.nifiqvd.processors;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.store.Target;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import io.github.nifiqvd.services.Descriptors;
import io.github.nifiqvd.services.WatermarkService;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.util.StandardValidators;
import org.jspecify.annotations.Nullable;

/** What the three processors of an incremental load have in common. */
final class LoadProperties {
    static final PropertyDescriptor STATE_SERVICE = new PropertyDescriptor.Builder()
            .name("Delta Tag State Service")
            .description("Reads the watermark from the QVD. MergeQvdIncremental must use the same one.")
            .required(true)
            .identifiesControllerService(WatermarkService.class)
            .build();
    static final PropertyDescriptor FORCE_FULL_LOAD = new PropertyDescriptor.Builder()
            .name("Force Full Load")
            .description("If true, everything is read, whatever the watermark says.")
            .required(true)
            .defaultValue("false")
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
            .addValidator(StandardValidators.BOOLEAN_VALIDATOR)
            .build();

    private static final Pattern PARENT = Pattern.compile("(?<![^/\\\\\\s,])\\.\\.(?![^/\\\\\\s,])");

    private LoadProperties() {}

    static PropertyDescriptor qvdPath(String description) {
        return new PropertyDescriptor.Builder()
                .name("QVD Path")
                .description(description)
                .required(true)
                .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
                .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
                .build();
    }

    /** Optional, and open to attributes, so that one flow can serve a list of tables. */
    static PropertyDescriptor.Builder perTable(String name, String description) {
        return Descriptors.text(name, description)
                .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES);
    }

    static AllowableValue choice(String name, String description) {
        return new AllowableValue(name, name, description);
    }

    static boolean is(PropertyContext context, PropertyDescriptor property, AllowableValue choice) {
        return choice.getValue().equals(context.getProperty(property).getValue());
    }

    /** The default one if there is no service, as a merge allows. */
    static WatermarkPolicy policy(PropertyContext context) {
        WatermarkService service = context.getProperty(STATE_SERVICE).asControllerService(WatermarkService.class);
        return service == null ? WatermarkPolicy.DEFAULT : service.getPolicy();
    }

    static boolean forcesFullLoad(PropertyContext context, Map<String, String> attributes) {
        String force = text(context, FORCE_FULL_LOAD, attributes);
        if (force != null && !force.matches("(?i)true|false")) {
            throw new QvdException("Force Full Load is '" + force + "'. It must be true or false.");
        }
        return Boolean.parseBoolean(force);
    }

    /** Null if unset or blank, as a parameter that nobody filled in leaves it. */
    static @Nullable String text(PropertyContext context, PropertyDescriptor property, Map<String, String> attributes) {
        String text = Descriptors.evaluate(context, property, attributes).strip();
        return text.isEmpty() ? null : text;
    }

    static String require(PropertyContext context, PropertyDescriptor property, Map<String, String> attributes) {
        String text = text(context, property, attributes);
        if (text == null) {
            throw new QvdException(property.getName() + " is empty. Set it, or the attributes that it refers to.");
        }
        return text;
    }

    static boolean isSet(PropertyContext context, PropertyDescriptor property) {
        return !unevaluated(context, property).isBlank();
    }

    static String unevaluated(PropertyContext context, PropertyDescriptor property) {
        return Objects.requireNonNullElse(context.getAllProperties().get(property.getName()), "");
    }

    /** From paths parted by commas or lines. */
    static List<Target> targets(PropertyContext context, PropertyDescriptor property, Map<String, String> attributes) {
        return Pattern.compile("[,\\r\\n]")
                .splitAsStream(path(context, property, attributes))
                .filter(path -> !path.isBlank())
                .map(path -> Target.of(path.strip(), null))
                .toList();
    }

    static ValidationResult invalid(PropertyDescriptor property, String explanation) {
        return new ValidationResult.Builder()
                .subject(property.getName())
                .explanation(explanation)
                .build();
    }

    /** An attribute may name a file, but not lead out of the folder that the flow's designer chose. */
    static String path(PropertyContext context, PropertyDescriptor property, Map<String, String> attributes) {
        String path = require(context, property, attributes);
        if (parents(path) > 0 && parents(path) > parents(Descriptors.evaluate(context, property, Map.of()))) {
            throw new QvdException("An attribute puts '..' in " + property.getName() + " (" + path
                    + "), which could lead out of its folder. Correct the attribute.");
        }
        return path;
    }

    private static long parents(String path) {
        return PARENT.matcher(path).results().count();
    }
}
