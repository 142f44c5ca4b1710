package io.github.nifiqvd.templates;

import static io.github.nifiqvd.templates.Steps.standardProcessor;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** An upsert for a list of tables, built as the guide to the templates describes. */
public final class TableListFlow {
    private TableListFlow() {}

    public static String json() throws JsonProcessingException {
        Load load = new Load("Upsert", Load.QVD_PATH);
        load.query.with("Watermark Column", "modified");
        load.merge.with("Key Fields", "id");
        Component list = standardProcessor("GenerateFlowFile", "List the tables")
                .with("generate-ff-custom-text", Parameter.of("Tables", "One a line."));
        Component split = standardProcessor("SplitText", "Split the list").with("Line Split Count", "1");
        Component name = standardProcessor("ExtractText", "Name the table").with("table", "(.+)");
        JsonNode flow = new ObjectMapper()
                .readTree(FlowDefinition.json(new Template(
                        "table-list",
                        "Loads a list of tables.",
                        Steps.schedule("1 day"),
                        Step.of(list, "success"),
                        Step.of(split, "splits").dropping("original").failing("failure"),
                        Step.of(name, "matched").failing("unmatched"),
                        Step.of(load.query, "success").failing("failure"),
                        Load.mergeStep(load.merge))));
        for (JsonNode connection : flow.at("/flowContents/connections")) {
            if (connection.at("/selectedRelationships/0").asText().equals("matched")) {
                ((ObjectNode) connection)
                        .put("loadBalanceStrategy", "ROUND_ROBIN")
                        .put("backPressureObjectThreshold", 10_000);
            }
        }
        return flow.toString();
    }
}
