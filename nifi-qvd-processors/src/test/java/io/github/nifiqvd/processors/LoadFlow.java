package io.github.nifiqvd.processors;

import static io.github.nifiqvd.services.QvdServices.enable;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.format.QvdFile;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.services.DeltaTagStateService;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.util.MockComponentLog;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** A processor that opens windows and a merge, on one QVD. Properties are names and values in turn. */
final class LoadFlow {
    final TestRunner source;
    final TestRunner merge;
    final Path qvd;
    Connector connector;

    interface Connector {
        Connection connect() throws SQLException;
    }

    private final class Pool extends AbstractControllerService implements DBCPService {
        @Override
        public Connection getConnection() {
            try {
                return connector.connect();
            } catch (SQLException e) {
                throw new ProcessException(e);
            }
        }
    }

    LoadFlow(Processor opener, Path qvd, String... watermarkProperties) {
        this.qvd = qvd;
        source = runner(opener, watermarkProperties);
        source.setIncomingConnection(false);
        source.setNonLoopConnection(false);
        merge = runner(new MergeQvdIncremental(), watermarkProperties);
    }

    /** Reads the table {@code invoices}. */
    static LoadFlow of(SourceDatabase database, Path qvd, String... watermarkProperties) {
        LoadFlow flow = new LoadFlow(new QueryDatabaseDelta(), qvd, watermarkProperties);
        flow.connector = database::connect;
        return flow.reading("Database Connection Pooling Service", "pool", "Table Name", "invoices");
    }

    LoadFlow reading(String... properties) {
        set(source, properties);
        return this;
    }

    LoadFlow merging(String... properties) {
        set(merge, properties);
        return this;
    }

    LoadFlow upserting() {
        return reading("Watermark Column", "modified").merging("Key Fields", "id");
    }

    LoadFlow withLiveKeys() {
        return merging("Database Connection Pooling Service", "pool", "Live Keys Query", "SELECT id FROM invoices");
    }

    MockFlowFile read() {
        return outcome(source, "success");
    }

    /** A whole run that must end in this relationship of the merge. */
    MockFlowFile run(String relationship) {
        return merge(read(), relationship);
    }

    MockFlowFile merge(MockFlowFile changes, String relationship) {
        return merge(changes.toByteArray(), changes.getAttributes(), relationship);
    }

    MockFlowFile merge(byte[] content, Map<String, String> attributes, String relationship) {
        merge.enqueue(content, attributes);
        return outcome(merge, relationship);
    }

    List<String> rows(String... fields) {
        return rows(qvd, fields);
    }

    List<String> tags() {
        return fields(qvd).stream().flatMap(field -> field.tags().stream()).toList();
    }

    /** All that the two processors logged, stack traces included, and their provenance. */
    String logs() {
        StringWriter text = new StringWriter();
        for (TestRunner runner : List.of(source, merge)) {
            MockComponentLog log = runner.getLogger();
            Stream.of(log.getErrorMessages(), log.getWarnMessages(), log.getInfoMessages(), log.getDebugMessages())
                    .flatMap(List::stream)
                    .forEach(message -> {
                        text.append(message.getMsg()).append(Arrays.toString(message.getArgs()));
                        if (message.getThrowable() != null) {
                            message.getThrowable().printStackTrace(new PrintWriter(text));
                        }
                    });
            runner.getProvenanceEvents()
                    .forEach(event -> text.append(event.getDetails()).append(event.getTransitUri()));
        }
        return text.toString();
    }

    /** The texts of these fields, parted by bars. The file must be laid out as Qlik's are. */
    static List<String> rows(Path qvd, String... fields) {
        assertThat(QvdLint.findings(qvd)).isEmpty();
        List<String> names = fields(qvd).stream()
                .map(field -> field.name().toLowerCase(Locale.ROOT))
                .toList();
        return Tables.rows(qvd).stream()
                .map(row -> List.of(fields).stream()
                        .map(field -> text(row.get(names.indexOf(field))))
                        .collect(joining("|")))
                .toList();
    }

    static String text(Object cell) {
        return cell instanceof Tables.Dual dual ? dual.text() : String.valueOf(cell);
    }

    /** Runs once. The one FlowFile must go to this relationship, and what a merge wrote must pass the lint. */
    static MockFlowFile outcome(TestRunner runner, String relationship) {
        runner.clearTransferState();
        runner.run();
        List<MockFlowFile> routed = runner.getFlowFilesForRelationship(relationship);
        assertThat(routed)
                .as(() -> "FlowFiles in " + relationship + ", with the errors "
                        + runner.getLogger().getErrorMessages().stream()
                                .map(message -> message.getMsg() + Arrays.toString(message.getArgs()))
                                .toList())
                .hasSize(1);
        if (runner.getProcessor() instanceof MergeQvdIncremental && relationship.equals("success")) {
            String path = runner.getProcessContext()
                    .getProperty("QVD Path")
                    .evaluateAttributeExpressions(routed.getFirst())
                    .getValue();
            assertThat(QvdLint.findingsInAll(path)).isEmpty();
        }
        return routed.getFirst();
    }

    static String error(MockFlowFile flowFile) {
        return flowFile.getAttribute("qvd.error.message");
    }

    /** Each step as its outcome and explanation. */
    static List<String> verify(TestRunner runner) {
        List<ConfigVerificationResult> steps = ((VerifiableProcessor) runner.getProcessor())
                .verify(runner.getProcessContext(), runner.getLogger(), Map.of());
        return steps.stream()
                .map(step -> step.getOutcome() + ": " + step.getExplanation())
                .toList();
    }

    private static List<Field> fields(Path qvd) {
        try (Scratch scratch = new Scratch(null);
                QvdFile file = QvdFile.open(qvd, scratch)) {
            return file.table().fields();
        }
    }

    private TestRunner runner(Processor processor, String... watermarkProperties) {
        TestRunner runner = TestRunners.newTestRunner(processor);
        enable(runner, "pool", new Pool());
        enable(runner, "tags", new DeltaTagStateService(), watermarkProperties);
        set(runner, "Delta Tag State Service", "tags", "QVD Path", qvd.toString());
        return runner;
    }

    /** A null value removes the property. */
    private static void set(TestRunner runner, String... properties) {
        for (int i = 0; i < properties.length; i += 2) {
            if (properties[i + 1] == null) {
                runner.removeProperty(properties[i]);
            } else {
                runner.setProperty(properties[i], properties[i + 1]);
            }
        }
    }
}
