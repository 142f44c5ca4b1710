package io.github.nifiqvd.processors;

import io.github.nifiqvd.core.QvdException;
import java.util.Map;
import java.util.Set;

/** Tells the parts of a split result, each of which would look like all that the source has. */
final class Fragments {
    private static final String INDEX = "fragment.index";
    private static final String COUNT = "fragment.count";

    static final Set<String> ATTRIBUTES = Set.of("fragment.identifier", INDEX, COUNT);

    private Fragments() {}

    /** The count is absent while a result is still being split, and MergeRecord leaves it on what it has joined. */
    static void refuse(Map<String, String> attributes) {
        String count = attributes.get(COUNT);
        boolean joined =
                !attributes.containsKey(INDEX) && (count == null || count.equals(attributes.get("merge.count")));
        if (!joined && !"1".equals(count)) {
            throw new QvdException("the FlowFile is one fragment of a split result, and a change set must be whole."
                    + " Set Max Rows Per Flow File to 0 where it is read, or join the fragments with MergeRecord's"
                    + " Defragment strategy. If it is whole, remove its fragment attributes.");
        }
    }
}
