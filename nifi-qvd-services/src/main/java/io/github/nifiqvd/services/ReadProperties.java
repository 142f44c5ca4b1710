package io.github.nifiqvd.services;

import static io.github.nifiqvd.services.Descriptors.choice;

import io.github.nifiqvd.core.value.FieldList;
import io.github.nifiqvd.core.value.ReadOptions;
import io.github.nifiqvd.core.value.ValueMode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;

/** How a QVD's values, fields and names are read, whether into records or into Parquet. */
public final class ReadProperties {
    public static final PropertyDescriptor VALUE_MODE = new PropertyDescriptor.Builder()
            .name("Value Mode")
            .description("A value in a QVD has a number, a text or both. This chooses what is read.")
            .allowableValues(
                    choice("Typed", """
                            Numbers, dates and texts, with each field's type decided from all of its values. \
                            Codes such as 0901 stay text."""),
                    choice("Display", "Every value as the text that Qlik shows."),
                    choice("Calculation", "The number that Qlik calculates with; dates are serials."))
            .defaultValue("Typed")
            .required(true)
            .build();

    public static final PropertyDescriptor ALL_STRINGS = Descriptors.flag("All Fields Are Strings", """
            Makes every field a string that holds the Value Mode's value: numbers as their shortest exact digits, \
            dates and times as ISO.""");

    public static final PropertyDescriptor FIELDS = Descriptors.text("Fields", """
            The fields to read, by their names in the QVD, parted by commas and in the order wanted. Put a name that \
            holds a comma in square brackets. Other fields are not decoded. The default is all.""")
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
            .build();

    public static final List<PropertyDescriptor> DESCRIPTORS = Stream.concat(
                    Stream.of(VALUE_MODE, ALL_STRINGS, FIELDS), NameProperties.DESCRIPTORS.stream())
            .toList();

    private ReadProperties() {}

    public static ReadOptions options(PropertyContext context, Map<String, String> attributes) {
        return new ReadOptions(
                Descriptors.constant(context, VALUE_MODE, ValueMode.class),
                context.getProperty(ALL_STRINGS).asBoolean(),
                FieldList.parse(Descriptors.evaluate(context, FIELDS, attributes)),
                NameProperties.rules(context, attributes));
    }
}
