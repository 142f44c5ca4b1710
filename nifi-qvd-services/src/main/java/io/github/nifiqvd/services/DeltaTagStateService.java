package io.github.nifiqvd.services;

import io.github.nifiqvd.core.watermark.DeltaTags;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.util.StandardValidators;

@Tags({"qvd", "qlik", "watermark", "incremental", "delta", "state"})
@CapabilityDescription("""
        Keeps the watermark of an incremental load in the field tags of the QVD itself, by the Delta Tags convention \
        that Qlik scripts use. It stores nothing anywhere else, so a copied or restored QVD brings its own watermark. \
        Give the same service to the processor that reads the source and to MergeQvdIncremental.""")
public class DeltaTagStateService extends AbstractControllerService implements WatermarkService {
    public static final PropertyDescriptor BUFFER_TIME = new PropertyDescriptor.Builder()
            .name("Buffer Time")
            .description("""
                    How far before a time watermark each run starts. It must be longer than the source's longest \
                    transaction. Rows that are read twice are stored once.""")
            .required(true)
            .defaultValue("10 mins")
            .addValidator(StandardValidators.createTimePeriodValidator(0, TimeUnit.SECONDS, 36_500, TimeUnit.DAYS))
            .build();
    public static final PropertyDescriptor BUFFER_COUNT = new PropertyDescriptor.Builder()
            .name("Buffer Count")
            .description("""
                    How far before a whole-number watermark each run starts. It must be more than the numbers that \
                    can be handed out while one transaction is open.""")
            .required(true)
            .defaultValue("1000")
            .addValidator(StandardValidators.createLongValidator(0, Long.MAX_VALUE, true))
            .build();
    public static final PropertyDescriptor TIME_ZONE = Descriptors.text("Time Zone", """
                    The zone in which the source writes its times, such as Europe/Stockholm. Timestamps that have a \
                    zone are stored as this zone's wall clock. If it is not set they are stored in UTC, and since \
                    other times may be in any zone, each run reads about half a day's changes again.""")
            .expressionLanguageSupported(ExpressionLanguageScope.ENVIRONMENT)
            .addValidator(DeltaTagStateService::validateZone)
            .build();
    public static final PropertyDescriptor TAG_FIELD = Descriptors.text(
                    "Tag Field",
                    "The field that carries the tags. By default the first key field, else the first field.")
            .build();
    public static final PropertyDescriptor CHECKED_TAG =
            tagName("Last Checked Tag", "holds the watermark", DeltaTags.DEFAULT.checkedName());
    public static final PropertyDescriptor UPDATED_TAG =
            tagName("Last Updated Tag", "holds the newest source time", DeltaTags.DEFAULT.updatedName());

    private static final List<PropertyDescriptor> PROPERTIES =
            List.of(BUFFER_TIME, BUFFER_COUNT, TIME_ZONE, TAG_FIELD, CHECKED_TAG, UPDATED_TAG);

    private volatile WatermarkPolicy policy = WatermarkPolicy.DEFAULT;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        if (context.getProperty(CHECKED_TAG)
                .getValue()
                .equals(context.getProperty(UPDATED_TAG).getValue())) {
            return List.of(Descriptors.invalid(UPDATED_TAG, "the two tags need different names"));
        }
        return List.of();
    }

    @OnEnabled
    public void configure(ConfigurationContext context) {
        String zone = Descriptors.evaluate(context, TIME_ZONE, Map.of()).strip();
        String field = context.getProperty(TAG_FIELD).getValue();
        policy = new WatermarkPolicy(
                new DeltaTags(
                        context.getProperty(CHECKED_TAG).getValue(),
                        context.getProperty(UPDATED_TAG).getValue(),
                        field == null || field.isBlank() ? null : field),
                context.getProperty(BUFFER_TIME).asDuration(),
                context.getProperty(BUFFER_COUNT).asLong(),
                zone.isEmpty() ? null : ZoneId.of(zone));
    }

    @Override
    public WatermarkPolicy getPolicy() {
        return policy;
    }

    private static PropertyDescriptor tagName(String name, String purpose, String defaultName) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description("The name of the tag that " + purpose + ", which is followed by _YYYYMMDDhhmmss.")
                .required(true)
                .defaultValue(defaultName)
                .addValidator(StandardValidators.createRegexMatchingValidator(Pattern.compile("(?!Nifi)\\w+")))
                .build();
    }

    private static ValidationResult validateZone(String subject, String input, ValidationContext context) {
        ValidationResult.Builder result =
                new ValidationResult.Builder().subject(subject).input(input);
        String zone = context.newPropertyValue(input)
                .evaluateAttributeExpressions()
                .getValue()
                .strip();
        try {
            return result.valid(zone.isEmpty() || ZoneId.of(zone) != null).build();
        } catch (DateTimeException _) {
            return result.explanation("it is not a zone such as Europe/Stockholm, UTC or +02:00")
                    .build();
        }
    }
}
