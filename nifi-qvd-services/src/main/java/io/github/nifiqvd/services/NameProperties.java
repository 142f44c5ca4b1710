package io.github.nifiqvd.services;

import io.github.nifiqvd.core.value.NameRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;

/** The three controls over field names, for whatever reads or writes a QVD. */
public final class NameProperties {
    public static final PropertyDescriptor SQL_COMPATIBLE_NAMES = Descriptors.flag("SQL-Compatible Names", """
            Keeps only letters, digits and underscores in field names: '%Order ID' becomes 'OrderID'. \
            Names that then collide are numbered, so no field is lost.""");

    public static final PropertyDescriptor REMOVE_DOTS = Descriptors.flag(
            "Remove Dots From Names", "Removes dots from field names: 'Orders.ID' becomes 'OrdersID'.");

    public static final PropertyDescriptor FIELD_NAME_EXPRESSION = Descriptors.text("Field Name Expression", """
            Gives each field's new name from ${field.name}, ${field.index} (counted from 1) and the FlowFile's \
            attributes, for example ${field.name:replace(' ', '_')}. An empty result keeps the name. It applies \
            before the other two name controls.""")
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
            .build();

    public static final List<PropertyDescriptor> DESCRIPTORS =
            List.of(SQL_COMPATIBLE_NAMES, REMOVE_DOTS, FIELD_NAME_EXPRESSION);

    private NameProperties() {}

    public static NameRules rules(PropertyContext context, Map<String, String> attributes) {
        boolean keep = !context.getProperty(FIELD_NAME_EXPRESSION).isSet();
        return new NameRules(
                context.getProperty(SQL_COMPATIBLE_NAMES).asBoolean(),
                context.getProperty(REMOVE_DOTS).asBoolean(),
                keep
                        ? NameRules.KEEP.expression()
                        : (name, position) -> {
                            Map<String, String> variables = new HashMap<>(attributes);
                            variables.put("field.name", name);
                            variables.put("field.index", position.toString());
                            String renamed = Descriptors.evaluate(context, FIELD_NAME_EXPRESSION, variables);
                            return renamed.isBlank() ? name : renamed;
                        });
    }
}
