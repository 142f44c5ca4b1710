package io.github.nifiqvd.processors;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.services.Descriptors;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.jspecify.annotations.Nullable;

/** Reads properties as templates leave them: blank means unset, and attributes may fill them in. */
final class PropertyValues {
    private static final Pattern SEPARATOR = Pattern.compile(", *\\R|,|\\R");
    private static final Pattern PARENT = Pattern.compile("(?<![^/\\\\\\s,])\\.\\.(?![^/\\\\\\s,])");

    private PropertyValues() {}

    static boolean is(PropertyContext context, PropertyDescriptor property, AllowableValue choice) {
        return choice.getValue().equals(context.getProperty(property).getValue());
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

    /** An attribute may name a file, but not lead out of the folder that the flow's designer chose. */
    static String path(PropertyContext context, PropertyDescriptor property, Map<String, String> attributes) {
        String path = require(context, property, attributes);
        if (parents(path) > 0 && parents(path) > parents(Descriptors.evaluate(context, property, Map.of()))) {
            throw new QvdException("An attribute puts '..' in " + property.getName() + " (" + path
                    + "), which could lead out of its folder. Correct the attribute.");
        }
        return path;
    }

    /** Parted by commas or lines. An attribute may give a whole list, but not turn one of the designer's paths into two. */
    static List<String> paths(PropertyContext context, PropertyDescriptor property, Map<String, String> attributes) {
        List<String> paths = SEPARATOR
                .splitAsStream(path(context, property, attributes))
                .map(String::strip)
                .filter(path -> !path.isEmpty())
                .toList();
        String[] designed = SEPARATOR.split(Descriptors.evaluate(context, property, Map.of()), -1);
        if (paths.size() > designed.length && Stream.of(designed).noneMatch(String::isBlank)) {
            throw QvdException.of(
                    "An attribute puts a comma or a line break in %s, which would then name the files %s. Correct the attribute.",
                    property.getName(), paths);
        }
        return paths;
    }

    private static long parents(String path) {
        return PARENT.matcher(path).results().count();
    }
}
