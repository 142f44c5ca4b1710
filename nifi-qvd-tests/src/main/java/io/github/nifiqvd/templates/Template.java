package io.github.nifiqvd.templates;

import java.util.List;
import java.util.stream.Stream;

/**
 * A flow that runs from top to bottom, started by its first step.
 *
 * @param purpose paragraphs that say when to use it
 */
record Template(String name, String purpose, Parameter schedule, List<Step> steps) {

    Template(String name, String purpose, Parameter schedule, Step... steps) {
        this(name, purpose, schedule, List.of(steps));
    }

    List<Parameter> parameters() {
        return Stream.concat(steps.stream().flatMap(step -> step.processor().parameters.stream()), Stream.of(schedule))
                .distinct()
                .toList();
    }

    List<Component> services() {
        return steps.stream()
                .flatMap(step -> step.processor().services().stream())
                .distinct()
                .toList();
    }
}
