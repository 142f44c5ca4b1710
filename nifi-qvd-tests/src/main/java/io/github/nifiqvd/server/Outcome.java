package io.github.nifiqvd.server;

import java.util.Map;

/** How a FlowFile left the last processor of a flow, and on which node if there is a cluster. */
public record Outcome(String relationship, Map<String, String> attributes, String node) {

    /** What a merge did, in words. */
    public String mergeSummary() {
        if (!relationship.equals("success")) {
            return relationship;
        }
        return "%s inserted, %s updated, %s deleted, %s in all"
                .formatted(count("inserted"), count("updated"), count("deleted"), count("total"));
    }

    private String count(String name) {
        return attributes.getOrDefault("qvd.merge." + name, "?");
    }
}
