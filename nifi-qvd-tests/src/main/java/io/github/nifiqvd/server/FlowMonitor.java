package io.github.nifiqvd.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Watches a process group through provenance, queues and bulletins, so that a template is run exactly as shipped. */
final class FlowMonitor {
    private static final Pattern TERMINATED = Pattern.compile("Auto-Terminated by (.+) Relationship");

    private final RestClient rest;
    private final String groupId;
    private final Set<String> seenFlowFiles = new HashSet<>();
    private final Set<String> seenBulletins = new HashSet<>();

    FlowMonitor(RestClient rest, String groupId) {
        this.rest = rest;
        this.groupId = groupId;
    }

    /** The FlowFiles that the processor has finished with since the last call, oldest first. */
    List<Outcome> newOutcomes(String processorId) {
        Map<String, ?> terms =
                Map.of("ProcessorID", Map.of("value", processorId), "EventType", Map.of("value", "DROP"));
        Map<String, ?> request = Map.of("maxResults", 1000, "summarize", false, "searchTerms", terms);
        String query = "provenance/"
                + rest.post("provenance", Map.of("provenance", Map.of("request", request)))
                        .at("/provenance/id")
                        .asText();
        Await.until(
                "provenance answers",
                () -> rest.get(query).at("/provenance/finished").asBoolean());
        JsonNode events = rest.get(query + "?summarize=false").at("/provenance/results/provenanceEvents");
        rest.delete(query);

        List<Outcome> outcomes = new ArrayList<>();
        events.valueStream()
                .sorted(Comparator.comparingLong(event -> event.path("eventId").asLong()))
                .forEachOrdered(event -> {
                    Matcher terminated =
                            TERMINATED.matcher(event.path("details").asText());
                    if (terminated.matches()
                            && seenFlowFiles.add(event.path("flowFileUuid").asText())) {
                        Map<String, String> attributes = new HashMap<>();
                        event.path("attributes")
                                .forEach(pair -> attributes.put(
                                        pair.path("name").asText(),
                                        pair.path("value").asText()));
                        outcomes.add(new Outcome(
                                terminated.group(1),
                                attributes,
                                event.path("clusterNodeAddress").asText()));
                    }
                });
        return outcomes;
    }

    /** The messages of the group's warning and error bulletins since the last call. */
    List<String> newProblems() {
        return rest.get("flow/bulletin-board?groupId=" + groupId)
                .at("/bulletinBoard/bulletins")
                .valueStream()
                .map(entity -> entity.path("bulletin"))
                .filter(bulletin -> Set.of("WARNING", "ERROR")
                        .contains(bulletin.path("level").asText()))
                .filter(bulletin -> seenBulletins.add(bulletin.toString()))
                .map(bulletin -> bulletin.path("message").asText())
                .toList();
    }

    long runs(String processorId) {
        return statistic(processorId, "taskCount");
    }

    Duration time(String processorId) {
        return Duration.ofNanos(statistic(processorId, "tasksDurationNanos"));
    }

    private long statistic(String processorId, String name) {
        return rest.get("flow/processors/" + processorId + "/status")
                .at("/processorStatus/aggregateSnapshot/" + name)
                .asLong();
    }

    int queued() {
        return status().path("flowFilesQueued").asInt();
    }

    boolean isAtRest() {
        return queued() == 0 && activeThreads() == 0;
    }

    int activeThreads() {
        return status().path("activeThreadCount").asInt();
    }

    private JsonNode status() {
        return rest.get("flow/process-groups/" + groupId + "/status").at("/processGroupStatus/aggregateSnapshot");
    }
}
