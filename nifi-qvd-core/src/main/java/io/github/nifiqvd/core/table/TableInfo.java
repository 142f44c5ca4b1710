package io.github.nifiqvd.core.table;

import java.util.List;

/**
 * What a QVD says about its table as a whole.
 *
 * @param creator the app or program that stored it
 * @param created when, in UTC and as the header spells it; empty for a table that is not stored yet
 */
public record TableInfo(
        String name, String comment, List<String> tags, List<Lineage> lineage, String creator, String created) {

    public TableInfo {
        HeaderText.check("The table name", name);
    }

    public static TableInfo named(String name) {
        return new TableInfo(name, "", List.of(), List.of(), "", "");
    }

    public TableInfo withName(String newName) {
        return new TableInfo(newName, comment, tags, lineage, creator, created);
    }

    /** Often holds a connection string, so it is carried from file to file and shown nowhere. */
    public record Lineage(String discriminator, String statement) {
        @Override
        public String toString() {
            return "Lineage[hidden]";
        }
    }
}
