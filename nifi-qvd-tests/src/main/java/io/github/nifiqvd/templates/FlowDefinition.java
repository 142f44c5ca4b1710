package io.github.nifiqvd.templates;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Lays a template out and writes it as a NiFi 2 flow definition. Layout, scheduling and retries are decided here. */
final class FlowDefinition {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int STEP_HEIGHT = 232;
    private static final int FUNNEL_X = 640;
    private static final int FUNNEL_WIDTH = 48;
    private static final int PROCESSOR_WIDTH = 352;
    private static final int PROCESSOR_HEIGHT = 128;
    private static final int GAP = 24;
    private static final int LABEL_CHARACTER_WIDTH = 8;
    private static final int LABEL_LINE_HEIGHT = 17;
    private static final String INSTRUCTIONS = """
            To run it, right-click the canvas: fill in Parameters, choose Enable All Controller Services, then Start.
            What fails waits in a queue on the right, with its cause in a bulletin.""";

    private final Template template;
    private final ObjectNode root = JSON.createObjectNode();
    private final ObjectNode group = root.putObject("flowContents");

    private FlowDefinition(Template template) {
        this.template = template;
    }

    static String json(Template template) throws JsonProcessingException {
        DefaultIndenter lines = new DefaultIndenter("  ", "\n");
        return JSON.writer(new DefaultPrettyPrinter().withObjectIndenter(lines))
                        .writeValueAsString(new FlowDefinition(template).build())
                + "\n";
    }

    private ObjectNode build() {
        group.put("identifier", id(""))
                .put("componentType", "PROCESS_GROUP")
                .put("name", template.name())
                .put("comments", template.purpose())
                .put("parameterContextName", template.name());
        place(group, 0, 0);
        Stream.of("processGroups", "remoteProcessGroups", "inputPorts", "outputPorts")
                .forEach(group::putArray);
        addLabel();
        template.services()
                .forEach(service -> addComponent("controllerServices", "CONTROLLER_SERVICE", service)
                        .put("scheduledState", "DISABLED"));
        for (int index = 0; index < template.steps().size(); index++) {
            addStep(index);
        }
        addParameters();
        root.putObject("externalControllerServices");
        return root.put("flowEncodingVersion", "1.0");
    }

    /**
     * NiFi centres a flow that fits the window, and opens a taller one at the top left, under its palettes. So a tall
     * flow has its label on the left, and low down.
     */
    private void addLabel() {
        String text = template.name() + "\n\n" + template.purpose() + "\n\n" + INSTRUCTIONS;
        boolean tall = template.steps().size() > 2;
        int width = tall ? PROCESSOR_WIDTH : FUNNEL_X + FUNNEL_WIDTH;
        int lines = text.lines()
                .mapToInt(line -> line.length() * LABEL_CHARACTER_WIDTH / width + 1)
                .sum();
        int height = (lines + 1) * LABEL_LINE_HEIGHT;
        ObjectNode label = add("labels", "LABEL", "label")
                .put("label", text)
                .put("width", width)
                .put("height", height)
                .put("zIndex", 0);
        label.putObject("style").put("font-size", "14px");
        if (tall) {
            place(label, -width - GAP, (template.steps().size() - 1) * STEP_HEIGHT + PROCESSOR_HEIGHT - height);
        } else {
            place(label, 0, -height - GAP);
        }
    }

    private void addStep(int index) {
        Step step = template.steps().get(index);
        String name = step.processor().name;
        boolean first = index == 0;
        boolean last = index == template.steps().size() - 1;
        ObjectNode processor = addComponent("processors", "PROCESSOR", step.processor())
                .put("scheduledState", "ENABLED")
                .put("schedulingStrategy", "TIMER_DRIVEN")
                .put("schedulingPeriod", first ? template.schedule().toString() : "0 sec")
                // On a cluster, every node would otherwise start the same run.
                .put("executionNode", first ? "PRIMARY" : "ALL")
                .put("concurrentlySchedulableTaskCount", 1)
                .put("runDurationMillis", 0)
                .put("penaltyDuration", "5 sec")
                .put("yieldDuration", "1 sec")
                .put("retryCount", 10)
                .put("backoffMechanism", "PENALIZE_FLOWFILE")
                .put("maxBackoffPeriod", "10 mins");
        processor.putObject("style");
        place(processor, 0, index * STEP_HEIGHT);
        processor.set("retriedRelationships", JSON.valueToTree(step.retried()));
        processor.set(
                "autoTerminatedRelationships",
                JSON.valueToTree(last ? both(step.onward(), step.dropped()) : step.dropped()));

        if (!last) {
            // A full queue holds back the step above it, so runs do not pile up behind a slow or retried one.
            connect(name, step.onward(), template.steps().get(index + 1).processor().name, "PROCESSOR", 1);
        }
        List<String> failures = both(step.failed(), step.retried());
        if (!failures.isEmpty()) {
            String funnel = name + " failed";
            place(add("funnels", "FUNNEL", funnel), FUNNEL_X, index * STEP_HEIGHT + 40);
            connect(name, failures, funnel, "FUNNEL", 10_000);
        }
    }

    private void connect(String from, List<String> relationships, String to, String toType, int capacity) {
        ObjectNode connection = add("connections", "CONNECTION", from + " to " + to)
                .put("backPressureObjectThreshold", capacity)
                .put("backPressureDataSizeThreshold", "10 GB")
                .put("flowFileExpiration", "0 sec")
                .put("loadBalanceStrategy", "DO_NOT_LOAD_BALANCE")
                .put("loadBalanceCompression", "DO_NOT_COMPRESS")
                .put("labelIndex", 0)
                .put("zIndex", 0);
        connection
                .putObject("source")
                .put("id", id(from))
                .put("type", "PROCESSOR")
                .put("groupId", id(""));
        connection
                .putObject("destination")
                .put("id", id(to))
                .put("type", toType)
                .put("groupId", id(""));
        connection.set("selectedRelationships", JSON.valueToTree(relationships));
        connection.putArray("prioritizers");
        connection.putArray("bends");
    }

    private ObjectNode addComponent(String collection, String componentType, Component component) {
        ObjectNode node = add(collection, componentType, component.name)
                .put("name", component.name)
                .put("type", component.type)
                .put("bulletinLevel", "WARN");
        node.putObject("bundle")
                .put("group", component.bundle.group)
                .put("artifact", component.bundle.artifact)
                .put("version", component.bundle.version);
        ObjectNode properties = node.putObject("properties");
        ObjectNode descriptors = node.putObject("propertyDescriptors");
        for (Map.Entry<String, Object> property : component.properties.entrySet()) {
            Object value = property.getValue();
            properties.put(property.getKey(), value instanceof Component service ? id(service.name) : value.toString());
            // An import needs a descriptor to know a reference to a service or to a sensitive parameter.
            boolean sensitive = value instanceof Parameter parameter && parameter.sensitive();
            if (sensitive || value instanceof Component) {
                descriptors
                        .putObject(property.getKey())
                        .put("name", property.getKey())
                        .put("identifiesControllerService", !sensitive)
                        .put("sensitive", sensitive);
            }
        }
        return node;
    }

    private void addParameters() {
        ObjectNode context = root.putObject("parameterContexts")
                .putObject(template.name())
                .put("componentType", "PARAMETER_CONTEXT")
                .put("name", template.name());
        context.putArray("inheritedParameterContexts");
        ArrayNode parameters = context.putArray("parameters");
        template.parameters()
                .forEach(parameter -> parameters
                        .addObject()
                        .put("name", parameter.name())
                        .put("description", parameter.description())
                        .put("sensitive", parameter.sensitive())
                        .put("value", parameter.value()));
    }

    private ObjectNode add(String collection, String componentType, String key) {
        return group.withArrayProperty(collection)
                .addObject()
                .put("identifier", id(key))
                .put("groupIdentifier", id(""))
                .put("componentType", componentType);
    }

    /** Derived from names, so that writing a template again changes only what its description changed. */
    private String id(String key) {
        return UUID.nameUUIDFromBytes((template.name() + "/" + key).getBytes(UTF_8))
                .toString();
    }

    private static void place(ObjectNode node, int x, int y) {
        node.putObject("position").put("x", x).put("y", y);
    }

    private static List<String> both(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
