package io.github.nifiqvd.templates;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.server.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TemplatesTest {
    @Test
    void theCommittedFilesAreWhatTheDescriptionsGive() throws IOException {
        for (Template template : Templates.all()) {
            if (Boolean.getBoolean("generate")) {
                Files.writeString(fileOf(template), FlowDefinition.json(template));
            }
            assertThat(fileOf(template))
                    .as("Out of date. Run: ./mvnw test -Dtest=TemplatesTest -Dgenerate")
                    .hasContent(FlowDefinition.json(template));
        }
        try (Stream<Path> files = Files.list(Project.TEMPLATES)) {
            assertThat(files.filter(file -> file.toString().endsWith(".json")))
                    .containsExactlyInAnyOrderElementsOf(
                            Templates.all().stream().map(TemplatesTest::fileOf).toList());
        }
    }

    @Test
    void theGuideLeadsToEveryTemplate() throws IOException {
        String guide = Files.readString(Project.TEMPLATES.resolve("README.md"));
        assertThat(Templates.all())
                .allSatisfy(template -> assertThat(guide).contains("(" + template.name() + ".json)"));
    }

    @Test
    void aParameterHasOneMeaningInATemplate() {
        assertThat(Templates.all())
                .allSatisfy(template ->
                        assertThat(template.parameters()).map(Parameter::name).doesNotHaveDuplicates());
    }

    private static Path fileOf(Template template) {
        return Project.TEMPLATES.resolve(template.name() + ".json");
    }
}
