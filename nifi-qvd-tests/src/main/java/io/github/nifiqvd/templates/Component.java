package io.github.nifiqvd.templates;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A processor or controller service of a template, with the parameters and services that its properties refer to. */
final class Component {
    enum Bundle {
        QVD("io.github.nifiqvd", "nifi-qvd-nar", "0.1.0"),
        STANDARD("org.apache.nifi", "nifi-standard-nar", "2.3.0"),
        RECORDS("org.apache.nifi", "nifi-record-serialization-services-nar", "2.3.0"),
        DBCP("org.apache.nifi", "nifi-dbcp-service-nar", "2.3.0");

        final String group;
        final String artifact;
        final String version;

        Bundle(String group, String artifact, String version) {
            this.group = group;
            this.artifact = artifact;
            this.version = version;
        }
    }

    final Bundle bundle;
    final String type;
    final String name;
    final Map<String, Object> properties = new LinkedHashMap<>();
    final List<Parameter> parameters = new ArrayList<>();

    Component(Bundle bundle, String type, String name) {
        this.bundle = bundle;
        this.type = type;
        this.name = name;
    }

    /** Sets a property to a text, in which each {@code %s} stands for one of the parameters. */
    Component with(String property, String text, Parameter... references) {
        properties.put(property, text.formatted((Object[]) references));
        parameters.addAll(List.of(references));
        return this;
    }

    Component with(String property, Parameter parameter) {
        properties.put(property, parameter);
        parameters.add(parameter);
        return this;
    }

    Component with(String property, Component service) {
        properties.put(property, service);
        parameters.addAll(service.parameters);
        return this;
    }

    List<Component> services() {
        return properties.values().stream()
                .filter(Component.class::isInstance)
                .map(Component.class::cast)
                .toList();
    }
}
