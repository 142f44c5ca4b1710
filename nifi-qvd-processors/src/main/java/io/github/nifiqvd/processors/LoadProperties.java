package io.github.nifiqvd.processors;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import io.github.nifiqvd.services.Descriptors;
import io.github.nifiqvd.services.WatermarkService;
import java.util.Map;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.util.StandardValidators;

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

    private LoadProperties() {}

    static PropertyDescriptor qvdPath(String description) {
        return Descriptors.path("QVD Path", description).build();
    }

    /** The default one if there is no service, as a merge allows. */
    static WatermarkPolicy policy(PropertyContext context) {
        WatermarkService service = context.getProperty(STATE_SERVICE).asControllerService(WatermarkService.class);
        return service == null ? WatermarkPolicy.DEFAULT : service.getPolicy();
    }

    static boolean forcesFullLoad(PropertyContext context, Map<String, String> attributes) {
        String force = PropertyValues.text(context, FORCE_FULL_LOAD, attributes);
        if (force != null && !force.matches("(?i)true|false")) {
            throw new QvdException("Force Full Load is '" + force + "'. It must be true or false.");
        }
        return Boolean.parseBoolean(force);
    }
}
