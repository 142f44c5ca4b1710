package io.github.nifiqvd.flows;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.nifiqvd.server.RestClient;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BundleIT {
    @ParameterizedTest
    @CsvSource({"processor-types, processorTypes", "controller-service-types, controllerServiceTypes"})
    void niFiOffersEachComponentWithItsDocumentation(String path, String list) {
        RestClient rest = SharedNiFi.get().rest();
        List<JsonNode> types = rest.get("flow/" + path + "?bundleArtifactFilter=nifi-qvd-nar")
                .path(list)
                .valueStream()
                .toList();

        assertThat(types).isNotEmpty().allSatisfy(type -> {
            String name = "io.github.nifiqvd/nifi-qvd-nar/%s/%s"
                    .formatted(
                            type.at("/bundle/version").asText(),
                            type.path("type").asText());
            JsonNode definition = rest.get("flow/" + path.replace("types", "definition/") + name);
            assertThat(definition.path("typeDescription").asText()).as(name).isNotBlank();
            assertThat(rest.get("flow/additional-details/" + name)
                            .path("additionalDetails")
                            .asText())
                    .as(name)
                    .isNotBlank();
        });
    }
}
