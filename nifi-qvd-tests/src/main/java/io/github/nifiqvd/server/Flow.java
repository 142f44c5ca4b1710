package io.github.nifiqvd.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A template on the canvas of a running NiFi, driven through the calls that the canvas makes for a designer. */
public final class Flow implements AutoCloseable {
    private final NiFiServer server;
    private final RestClient rest;
    private final String id;
    private final String group;
    private final FlowMonitor monitor;
    private final List<String> processorIds;
    private boolean started;
    private boolean stateless;
    private boolean closed;

    private Flow(NiFiServer server, String id) {
        this.server = server;
        this.id = id;
        rest = server.rest();
        group = "process-groups/" + id;
        monitor = new FlowMonitor(rest, id);
        processorIds = rest.get(group + "/processors")
                .path("processors")
                .valueStream()
                .sorted(Comparator.comparingDouble(
                        processor -> processor.at("/position/y").asDouble()))
                .map(processor -> processor.path("id").asText())
                .toList();
    }

    public static Flow importTemplate(NiFiServer server, String name) throws IOException {
        return importDefinition(server, name, Files.readString(Project.TEMPLATES.resolve(name + ".json")));
    }

    public static Flow importDefinition(NiFiServer server, String name, String definition) {
        int place = server.rest()
                .get("process-groups/root/process-groups")
                .path("processGroups")
                .size();
        JsonNode group = server.rest()
                .postForm(
                        "process-groups/root/process-groups/upload",
                        Map.of(
                                "groupName",
                                name,
                                "positionX",
                                String.valueOf(place % 4 * 420),
                                "positionY",
                                String.valueOf(place / 4 * 220),
                                "clientId",
                                "nifi-qvd",
                                "file",
                                definition));
        return new Flow(server, group.path("id").asText());
    }

    public URI canvas() {
        return server.address().resolve("/nifi/#/process-groups/" + id);
    }

    /** Stops a started flow first, since NiFi would restart it and so start a run. */
    public Flow set(Map<String, String> parameters) {
        if (started) {
            stop();
        }
        String context = context();
        JsonNode current = rest.get(context);
        List<JsonNode> known = current.at("/component/parameters").findValues("parameter");
        List<Map<String, ?>> changes = new ArrayList<>();
        parameters.forEach((name, value) -> {
            JsonNode parameter = known.stream()
                    .filter(candidate -> candidate.path("name").asText().equals(name))
                    .findAny()
                    .orElseThrow(() -> new IllegalArgumentException("The template has no parameter " + name));
            changes.add(Map.of(
                    "parameter",
                    Map.of(
                            "name",
                            name,
                            "value",
                            value,
                            "sensitive",
                            parameter.path("sensitive"),
                            "description",
                            parameter.path("description"))));
        });
        Map<String, ?> component = Map.of("id", current.path("id"), "parameters", changes);
        JsonNode update = rest.post(
                context + "/update-requests",
                Map.of("id", current.path("id"), "revision", current.path("revision"), "component", component));
        String request =
                context + "/update-requests/" + update.at("/request/requestId").asText();
        Await.until(
                "the parameters are set",
                () -> rest.get(request).at("/request/complete").asBoolean());
        JsonNode failure = rest.get(request).at("/request/failureReason");
        rest.delete(request);
        if (failure.isTextual()) {
            throw new IllegalStateException(failure.asText());
        }
        return this;
    }

    /** Has the Stateless engine run this flow, which then enables its own services. */
    public Flow stateless() {
        // Under that engine, NiFi 2.3.0 does not load a JDBC driver that a pool has not had before.
        setServices("ENABLED");
        setServices("DISABLED");
        JsonNode revision = rest.get(group).path("revision");
        rest.put(group, Map.of("revision", revision, "component", Map.of("id", id, "executionEngine", "STATELESS")));
        stateless = true;
        return this;
    }

    /** Starts the flow, whose first processor then runs at once; a started flow is stopped first. */
    public void trigger() {
        if (started) {
            stop();
        } else if (!stateless) {
            setServices("ENABLED");
            Await.until(
                    () -> "the processors are valid: "
                            + processors().map(Flow::errors).toList(),
                    () -> processors().allMatch(Flow::isValid));
        }
        rest.put("flow/" + group, Map.of("id", id, "state", "RUNNING"));
        started = true;
    }

    /** One run of a flow that handles one FlowFile a run. */
    public Outcome run() {
        trigger();
        return await(1).getFirst();
    }

    /** Waits for so many more FlowFiles to reach the end. A warning or error on the way is an exception. */
    public List<Outcome> await(int flowFiles) {
        List<Outcome> outcomes = new ArrayList<>();
        Await.until(
                () -> flowFiles + " FlowFiles are through, not " + outcomes.size() + "; see " + server.log(), () -> {
                    outcomes.addAll(monitor.newOutcomes(processorIds.getLast()));
                    refuseProblems();
                    return outcomes.size() >= flowFiles;
                });
        return outcomes;
    }

    /** One run in which the first processor finds nothing to do. */
    public void runIdle() {
        stop();
        long runs = monitor.runs(processorIds.getFirst());
        trigger();
        Await.until("another run is over", () -> monitor.runs(processorIds.getFirst()) > runs);
        awaitRest();
        List<Outcome> outcomes = monitor.newOutcomes(processorIds.getLast());
        if (!outcomes.isEmpty()) {
            throw new IllegalStateException("The run was not idle: " + outcomes);
        }
    }

    /** Waits until nothing is on its way. A warning or error is an exception. */
    public void awaitRest() {
        Await.until("nothing is queued or running", () -> {
            refuseProblems();
            return monitor.isAtRest();
        });
    }

    /** Lets what a crash interrupted finish, and forgets those FlowFiles and the bulletins so far. */
    public void settle() {
        Await.until("nothing is queued or running", monitor::isAtRest);
        monitor.newOutcomes(processorIds.getLast());
        monitor.newProblems();
    }

    /** Waits for a new warning or error bulletin, and gives its message. */
    public String awaitProblem() {
        List<String> problems = new ArrayList<>();
        Await.until("there is a bulletin", () -> problems.addAll(monitor.newProblems()));
        return String.join("\n", problems);
    }

    /** What Download Flow Definition gives. */
    public String export() {
        return rest.get(group + "/download?includeReferencedServices=true").toString();
    }

    /** How long the last processor has run in the past five minutes. */
    public Duration lastStepTime() {
        return monitor.time(processorIds.getLast());
    }

    public int queued() {
        return monitor.queued();
    }

    public void stop() {
        rest.put("flow/" + group, Map.of("id", id, "state", "STOPPED"));
        Await.until(
                "the flow has stopped",
                () -> monitor.activeThreads() == 0
                        && processors()
                                .allMatch(processor -> processor
                                        .at("/component/state")
                                        .asText()
                                        .equals("STOPPED")));
    }

    /** Takes the flow and its parameters off the canvas. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        stop();
        setServices("DISABLED");
        String drop = group + "/empty-all-connections-requests";
        String request =
                drop + "/" + rest.post(drop, Map.of()).at("/dropRequest/id").asText();
        Await.until(
                "the queues are empty",
                () -> rest.get(request).at("/dropRequest/finished").asBoolean());
        for (String path : List.of(group, context())) {
            rest.delete(
                    path + "?version=" + rest.get(path).at("/revision/version").asLong());
        }
    }

    private void refuseProblems() {
        List<String> problems = monitor.newProblems();
        if (!problems.isEmpty()) {
            throw new IllegalStateException(String.join("\n", problems));
        }
    }

    private String context() {
        return "parameter-contexts/"
                + rest.get(group).at("/component/parameterContext/id").asText();
    }

    private void setServices(String state) {
        if (state.equals("ENABLED")) {
            Await.until(
                    () -> "the services are valid: "
                            + services().map(Flow::errors).toList(),
                    () -> services().allMatch(Flow::isValid));
        }
        rest.put("flow/" + group + "/controller-services", Map.of("id", id, "state", state));
        Await.until(
                () -> "the services are " + state + ": " + monitor.newProblems(),
                () -> services()
                        .allMatch(service ->
                                service.at("/component/state").asText().equals(state)));
    }

    private Stream<JsonNode> services() {
        return rest.get("flow/" + group + "/controller-services")
                .path("controllerServices")
                .valueStream();
    }

    private Stream<JsonNode> processors() {
        return rest.get(group + "/processors").path("processors").valueStream();
    }

    private static boolean isValid(JsonNode entity) {
        return entity.at("/component/validationStatus").asText().equals("VALID");
    }

    private static String errors(JsonNode entity) {
        return entity.at("/component/validationErrors").toString();
    }
}
