package io.github.nifiqvd.templates;

import static io.github.nifiqvd.templates.Component.Bundle.QVD;
import static io.github.nifiqvd.templates.Component.Bundle.STANDARD;

/** What loads and conversions have in common. */
final class Steps {
    private Steps() {}

    static Component qvdProcessor(String type, String name) {
        return new Component(QVD, "io.github.nifiqvd.processors." + type, name);
    }

    static Component qvdService(String type) {
        return new Component(QVD, "io.github.nifiqvd.services." + type, type);
    }

    static Component standardProcessor(String type, String name) {
        return new Component(STANDARD, "org.apache.nifi.processors.standard." + type, name);
    }

    static Parameter schedule(String period) {
        return Parameter.of("Schedule", "The pause between runs, such as 30 sec, 15 mins or 1 day.")
                .withDefault(period);
    }

    /** FetchFile leaves the file where it is, unlike GetFile. */
    static Step fetch(Component fetchFile) {
        return Step.of(fetchFile.with("Completion Strategy", "None"), "success")
                .failing("not.found", "permission.denied")
                .retrying("failure");
    }
}
