package io.github.nifiqvd.processors;

import static io.github.nifiqvd.core.Tables.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.services.DeltaTagStateService;
import io.github.nifiqvd.services.QvdServices;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExtractQvdMetadataTest {

    private final TestRunner runner = TestRunners.newTestRunner(new ExtractQvdMetadata());

    @ParameterizedTest
    @EnumSource
    void byDefaultTheQvdGoesOnWithAttributes(Archive archive) {
        byte[] qvd = orders(archive, "LastChecked_20260707134500");

        MockFlowFile result = run(qvd, "success");

        assertThat(result.toByteArray()).isEqualTo(qvd);
        assertThat(result.getAttributes())
                .containsEntry("qvd.table.name", "Orders")
                .containsEntry("qvd.row.count", "3")
                .containsEntry("qvd.field.count", "2")
                .containsEntry("qvd.last.checked", "2026-07-07 13:45:00")
                .doesNotContainKey("qvd.last.updated");
        assertThat(result.getAttribute("qvd.created")).matches("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d");
        assertThat(result.getAttribute("qvd.fields")).startsWith("[{\"name\":\"\\\"Id\\\"\",\"distinctCount\":3,");
        assertThat(result.getAttributes().toString()).doesNotContain("secret");
    }

    @Test
    void asJson() throws Exception {
        runner.setProperty("Destination", "Content");

        MockFlowFile result = run(orders(Archive.NONE, "own"), "success");

        JsonNode json = new ObjectMapper().readTree(result.toByteArray());
        result.assertAttributeEquals("mime.type", "application/json");
        assertThat(json.get("lastChecked").isNull()).isTrue();
        assertThat(json.at("/fields/1")).hasToString("""
                {"name":"Día","distinctCount":1,"comment":"Placed","format":{"type":"DATE","pattern":"D.M.YYYY",\
                "decimals":0,"decimalSeparator":"","thousandsSeparator":""},"tags":["$numeric","$integer","own"]}""");
        assertThat(json.toString()).doesNotContain("secret");
    }

    @Test
    void tagsOfOtherNamesAreFoundThroughTheService() {
        QvdServices.enable(runner, "tags", new DeltaTagStateService(), "Last Checked Tag", "Seen");
        runner.setProperty("Delta Tag State Service", "tags");

        run(orders(Archive.NONE, "Seen_20260707134500"), "success")
                .assertAttributeEquals("qvd.last.checked", "2026-07-07 13:45:00");
    }

    @Test
    void nothingBeyondTheHeaderIsNeeded() {
        byte[] qvd = orders(Archive.NONE, "own");

        run(Arrays.copyOf(qvd, qvd.length - 10), "success").assertAttributeEquals("qvd.row.count", "3");
    }

    @Test
    void whatIsNoQvdFailsWithItsCause() {
        assertThat(run(new byte[] {'a'}, "failure").getAttribute("qvd.error.message"))
                .contains("not a QVD");
    }

    private MockFlowFile run(byte[] content, String relationship) {
        runner.enqueue(content, Map.of("qvd.last.updated", "of an earlier QVD"));
        runner.run();
        runner.assertAllFlowFilesTransferred(relationship, 1);
        return runner.getFlowFilesForRelationship(relationship).getFirst();
    }

    private static byte[] orders(Archive archive, String tag) {
        List<Field> fields = List.of(
                Field.named("\"Id\""), new Field("Día", NumberFormat.of("DATE", "D.M.YYYY"), "Placed", List.of(tag)));
        TableInfo info =
                new TableInfo("Orders", "", List.of(), List.of(new TableInfo.Lineage("PWD=secret", "secret")), "", "");
        try (Scratch scratch = new Scratch(null)) {
            return Tables.bytes(
                    Tables.table(scratch, fields, List.of(row(1, 46210), row(2, 46210), row(3, null)))
                            .withInfo(info),
                    archive);
        }
    }
}
