package io.github.nifiqvd.viewer;

import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.nifi.web.ContentRequestContext;
import org.jspecify.annotations.Nullable;

/** Which content the canvas asks for. NiFi itself decides whether the user may see it. */
record ContentRequest(
        String dataUri,
        @Nullable String clusterNodeId,
        @Nullable String clientId) implements ContentRequestContext {

    private static final Pattern CONTENT =
            Pattern.compile("(/nifi-api/(?:flowfile-queues/[\\w-]+/flowfiles/[\\w-]+/content"
                    + "|provenance-events/\\d+/content/(?:input|output)))(?:\\?clusterNodeId=([\\w-]+))?$");

    /** Only the end of the reference is used: its host and any prefix may be a proxy's. Null if it names no content. */
    static @Nullable ContentRequest of(URI page, @Nullable String reference, @Nullable String clientId) {
        Matcher content = CONTENT.matcher(reference == null ? "" : reference);
        return content.find()
                ? new ContentRequest(page.resolve(content.group()).toString(), content.group(2), clientId)
                : null;
    }

    @Override
    public String getDataUri() {
        return dataUri;
    }

    @Override
    public @Nullable String getClusterNodeId() {
        return clusterNodeId;
    }

    @Override
    public @Nullable String getClientId() {
        return clientId;
    }
}
