package io.github.nifiqvd.templates;

import org.jspecify.annotations.Nullable;

/** Something that a designer fills in. Its string form is the reference to it, so it can be joined to other text. */
record Parameter(String name, String description, @Nullable String value, boolean sensitive) {

    static Parameter of(String name, String description) {
        return new Parameter(name, description, null, false);
    }

    Parameter withDefault(String defaultValue) {
        return new Parameter(name, description, defaultValue, sensitive);
    }

    Parameter secret() {
        return new Parameter(name, description, null, true);
    }

    @Override
    public String toString() {
        return "#{" + name + "}";
    }
}
