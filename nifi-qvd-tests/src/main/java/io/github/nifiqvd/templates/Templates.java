package io.github.nifiqvd.templates;

import java.util.List;
import java.util.stream.Stream;

/** The descriptions from which TemplatesTest writes the files in {@code templates/}. */
final class Templates {
    private Templates() {}

    static List<Template> all() {
        return Stream.concat(LoadTemplates.all().stream(), ConversionTemplates.all().stream())
                .toList();
    }
}
