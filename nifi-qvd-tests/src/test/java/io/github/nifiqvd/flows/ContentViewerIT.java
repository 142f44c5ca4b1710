package io.github.nifiqvd.flows;

import static io.github.nifiqvd.core.Tables.dual;
import static io.github.nifiqvd.core.Tables.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.table.TableInfo;
import io.github.nifiqvd.server.Await;
import io.github.nifiqvd.server.RestClient;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** View content on a queued QVD. The picture that it leaves in its folder is the one in the docs. */
class ContentViewerIT extends FlowTestBase {

    private static final Map<String, Integer> NEW = Map.of("version", 0);

    private final RestClient rest = SharedNiFi.get().rest();

    @Test
    void aQueuedQvdIsShown() throws Exception {
        String reference = "?ref=" + URLEncoder.encode(queue(orders()) + "/content", UTF_8);
        String viewer =
                rest.get("flow/content-viewers").at("/contentViewers/0/uri").asText();
        try (InputStream page = URI.create(viewer + "/" + reference).toURL().openStream()) {
            assertThat(new String(page.readAllBytes(), UTF_8)).contains("25,000 rows · 6 fields", "in a zip file");
        }

        Optional<Path> chromium = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(each -> Path.of(each, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(chromium.isPresent(), "Chromium is not installed");
        String canvas = browse(
                chromium.get(),
                SharedNiFi.get().address() + "/nifi/#/content-viewer/" + reference + "&mimeType=application/zip",
                "--screenshot=" + folder.resolve("viewer.png"));
        Matcher frame = Pattern.compile("<iframe[^>]* src=\"([^\"]+)\"").matcher(canvas);
        assertThat(frame.find()).as(canvas).isTrue();

        assertThat(browse(chromium.get(), frame.group(1).replace("&amp;", "&")))
                .contains("<h1>Orders</h1>", "last checked 2026-07-07 13:45:00", "First 100 rows")
                .contains(">07.07.2026<", ">0901<", ">$1,234.50<", "<td>Gift wrap &lt;b&gt;please&lt;/b&gt;</td>");
    }

    private static byte[] orders() {
        List<Field> fields = List.of(
                Field.named("%Order ID").withTags(List.of("LastChecked_20260707134500", "LastUpdated_20260707134107")),
                Field.named("Order Date").withFormat(NumberFormat.of("DATE", "DD.MM.YYYY")),
                Field.named("Part"),
                Field.named("City"),
                new Field("Amount", NumberFormat.of("MONEY", "$#,##0.00"), "Before tax", List.of()),
                Field.named("Note"));
        List<String> cities = List.of("Malmö", "São Paulo", "Kraków", "Zürich", "Lisboa");
        List<List<Object>> rows = IntStream.range(0, 25_000)
                .mapToObj(i -> row(
                        10_001 + i,
                        46_210 - i / 3 % 900,
                        dual(901 + i * 7 % 90, "0" + (901 + i * 7 % 90)),
                        cities.get(i % cities.size()),
                        (1234.5 + i * 871.25) % 3000,
                        i % 4 == 1 ? "Gift wrap <b>please</b>" : null))
                .toList();
        try (Scratch scratch = new Scratch(null)) {
            return Tables.bytes(Tables.table(scratch, fields, rows).withInfo(TableInfo.named("Orders")), Archive.ZIP);
        }
    }

    /** Leaves the content in a queue, and gives the FlowFile's address. */
    private String queue(byte[] content) throws IOException {
        Path input = Files.createDirectory(folder.resolve("in"));
        Files.write(input.resolve("Orders.zip"), content);
        JsonNode group = create("root", "process-groups", Map.of("name", "Content viewer"));
        String groupId = group.path("id").asText();
        JsonNode source = create(
                groupId,
                "processors",
                Map.of(
                        "type",
                        "org.apache.nifi.processors.standard.GetFile",
                        "config",
                        Map.of("properties", Map.of("Input Directory", input.toString()))));
        JsonNode funnel = create(groupId, "funnels", Map.of());
        JsonNode connection = create(
                groupId,
                "connections",
                Map.of(
                        "source", Map.of("id", source.path("id"), "groupId", groupId, "type", "PROCESSOR"),
                        "destination", Map.of("id", funnel.path("id"), "groupId", groupId, "type", "FUNNEL"),
                        "selectedRelationships", List.of("success")));
        String processor = "processors/" + source.path("id").asText();
        Await.until(
                "GetFile is valid",
                () -> rest.get(processor)
                        .at("/component/validationStatus")
                        .asText()
                        .equals("VALID"));
        rest.put(processor + "/run-status", Map.of("revision", source.path("revision"), "state", "RUN_ONCE"));

        String id = connection.path("id").asText();
        Await.until(
                "the file is queued",
                () -> rest.get("connections/" + id)
                                .at("/status/aggregateSnapshot/flowFilesQueued")
                                .asInt()
                        == 1);
        String listings = "flowfile-queues/" + id + "/listing-requests";
        String listing = listings + "/"
                + rest.post(listings, Map.of()).at("/listingRequest/id").asText();
        Await.until(
                "the queue is listed",
                () -> rest.get(listing).at("/listingRequest/finished").asBoolean());
        return rest.get(listing).at("/listingRequest/flowFileSummaries/0/uri").asText();
    }

    private JsonNode create(String group, String kind, Map<String, ?> component) {
        return rest.post("process-groups/" + group + "/" + kind, Map.of("revision", NEW, "component", component));
    }

    /** The document as Chromium has it once the page has settled. */
    private String browse(Path chromium, String address, String... options) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                chromium.toString(),
                "--headless",
                "--disable-gpu",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-quic",
                "--user-data-dir=" + folder.resolve("profile"),
                "--window-size=1100,860",
                "--virtual-time-budget=10000",
                "--dump-dom"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.addAll(List.of(options));
        command.add(address);
        Path document = folder.resolve("document.html");
        Process browser = new ProcessBuilder(command)
                .redirectOutput(document.toFile())
                .redirectError(folder.resolve("chromium.log").toFile())
                .start();
        try {
            assertThat(browser.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            browser.destroy();
        }
        return Files.readString(document);
    }
}
