package io.github.nifiqvd.core.table;

import java.util.List;

/** What a QVD says about a column, apart from its values. */
public record Field(String name, NumberFormat format, String comment, List<String> tags) {
    public Field {
        HeaderText.check("A field name", name);
        HeaderText.check("A field comment", comment);
        tags = List.copyOf(tags);
        tags.forEach(tag -> HeaderText.check("A tag", tag));
    }

    public static Field named(String name) {
        return new Field(name, NumberFormat.UNKNOWN, "", List.of());
    }

    public Field withName(String newName) {
        return new Field(newName, format, comment, tags);
    }

    public Field withFormat(NumberFormat newFormat) {
        return new Field(name, newFormat, comment, tags);
    }

    public Field withTags(List<String> newTags) {
        return new Field(name, format, comment, newTags);
    }
}
