package io.github.nifiqvd.demo;

import io.github.nifiqvd.core.format.QvdFile;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.server.Flow;
import io.github.nifiqvd.server.NiFiServer;
import io.github.nifiqvd.server.Outcome;
import io.github.nifiqvd.server.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What {@code ./demo} runs: loads and conversions in a real NiFi, each checked against the database. */
public final class Demo {
    private static final int ORDERS = 10_000;

    private final NiFiServer nifi;
    private final OrdersDatabase database;
    private final Path folder;
    private final Set<String> used = new HashSet<>();

    private Demo(NiFiServer nifi, OrdersDatabase database, Path folder) {
        this.nifi = nifi;
        this.database = database;
        this.folder = folder;
    }

    public static void main(String[] arguments) throws IOException, SQLException, InterruptedException {
        Path folder = Project.emptyFolder("demo");
        System.out.println("Starting NiFi and a database on loopback ...");
        try (NiFiServer nifi = new NiFiServer(folder.resolve("nifi"), Map.of());
                OrdersDatabase database = new OrdersDatabase(ORDERS)) {
            nifi.start();
            Demo demo = new Demo(nifi, database, folder);
            Flow load = demo.run();
            if (List.of(arguments).contains("--open")) {
                demo.importOtherTemplates();
                System.out.println("\nThe canvas is at " + load.canvas());
                System.out.println("This NiFi has no login: anyone on this machine can use it. Ctrl-C stops it.");
                Thread.currentThread().join();
            }
        }
    }

    private Flow run() throws IOException, SQLException {
        Path qvd = Files.createDirectories(folder.resolve("history")).resolve("Orders.qvd");
        System.out.println("\nTemplate incremental-insert-update");
        Flow flow = use("incremental-insert-update")
                .set(database.parameters())
                .set(Map.of(
                        "Table", "orders",
                        "Key Fields", "id",
                        "Watermark Column", "modified",
                        "QVD Path", qvd.toString()));
        load("First run", flow, qvd);
        database.updateOrders("status = 'shipped'", "MOD(id, 50) = 0");
        database.addOrders(100);
        load("After shipping 200 orders and taking 100 new ones", flow, qvd);
        load("With nothing new", flow, qvd);

        for (String format : List.of("csv", "parquet")) {
            System.out.printf("%nTemplates qvd-to-%s and %1$s-to-qvd%n", format);
            Path converted = convert(qvd, "qvd", format);
            check(convert(converted, format, "qvd"));
        }
        System.out.println("\nEvery QVD equals the database. The files are in " + folder);
        return flow;
    }

    private Flow use(String template) throws IOException {
        used.add(template);
        return Flow.importTemplate(nifi, template);
    }

    private void importOtherTemplates() throws IOException {
        try (Stream<Path> files = Files.list(Project.TEMPLATES)) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString();
                if (name.endsWith(".json") && !used.contains(name.replace(".json", ""))) {
                    use(name.replace(".json", ""));
                }
            }
        }
    }

    private void load(String occasion, Flow flow, Path qvd) throws SQLException {
        Outcome outcome = flow.run();
        Map<String, String> attributes = outcome.attributes();
        String read = Boolean.parseBoolean(attributes.get("qvd.delta.full"))
                ? "the whole table"
                : "changes since " + attributes.get("qvd.delta.from");
        System.out.printf(
                "  %s%n    read       %s%n    merge      %s%n    watermark  %s%n",
                occasion, read, outcome.mergeSummary(), watermark(qvd));
        check(qvd);
    }

    private Path convert(Path input, String from, String to) throws IOException {
        String template = from + "-to-" + to;
        Path output = folder.resolve(template).resolve("Orders." + to);
        use(template)
                .set(Map.of(
                        "Input Folder", String.valueOf(input.getParent()),
                        "Output Folder", String.valueOf(output.getParent()),
                        "Minimum File Age", "0 sec"))
                .run();
        System.out.printf("  %s, %,d bytes%n", folder.relativize(output), Files.size(output));
        return output;
    }

    private void check(Path qvd) throws SQLException {
        TextTable stored = TextTable.of(qvd);
        List<String> differences = stored.differencesFrom(database.orders());
        if (!differences.isEmpty()) {
            throw new IllegalStateException(qvd + " differs from the database: " + differences);
        }
        System.out.printf(
                "    check      all %,d rows equal the database's%n",
                stored.rows().size());
    }

    private static String watermark(Path qvd) {
        try (Scratch scratch = new Scratch(null);
                QvdFile file = QvdFile.open(qvd, scratch)) {
            return file.header().fieldHeaders().stream()
                    .flatMap(header -> header.field().tags().stream())
                    .filter(tag -> tag.startsWith("LastChecked_"))
                    .findAny()
                    .orElseThrow();
        }
    }
}
