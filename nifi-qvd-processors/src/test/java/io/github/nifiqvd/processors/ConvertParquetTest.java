package io.github.nifiqvd.processors;

import static io.github.nifiqvd.core.Tables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.format.QvdHeader;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.services.ScratchProperty;
import java.nio.file.Path;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertParquetTest {
    @Test
    void convertsTheChosenFieldsThereAndBack() {
        TestRunner toParquet = TestRunners.newTestRunner(ConvertQvdToParquet.class);
        toParquet.setProperty("Fields", "b, %Order ID");
        toParquet.setProperty("SQL-Compatible Names", "true");
        toParquet.setProperty("Compression", "Zstandard");
        try (Scratch scratch = new Scratch(null)) {
            byte[] qvd =
                    Tables.bytes(Tables.table(scratch, "%Order ID,a,b", row(1, 2, "x"), row(2, 3, null)), Archive.GZIP);
            toParquet.enqueue(qvd, Map.of("filename", "Orders.qvd.gz"));
        }
        MockFlowFile parquet = convert(toParquet);
        TestRunner toQvd = TestRunners.newTestRunner(ConvertParquetToQvd.class);
        toQvd.enqueue(parquet.toByteArray(), Map.of("filename", parquet.getAttribute("filename")));
        MockFlowFile qvd = convert(toQvd);

        assertThat(parquet.getAttributes())
                .containsEntry("filename", "Orders.parquet")
                .containsEntry("record.count", "2");
        assertThat(qvd.getAttributes()).containsEntry("filename", "Orders.qvd");
        assertThat(Tables.rows(qvd.toByteArray())).containsExactly(row("x", 1), row(null, 2));
        QvdHeader header = QvdReader.readHeader(qvd.getContentStream());
        assertThat(header.info().name()).isEqualTo("Orders");
        assertThat(header.fields()).map(Field::name).containsExactly("b", "OrderID");
    }

    @ParameterizedTest
    @CsvSource({
        "true, id;name, not a Parquet file",
        "true, PAR1 and no more, its footer is missing",
        "false, PAR1, ConvertParquetToQvd"
    })
    void otherContentFailsUnchangedAndLeavesNoScratchFile(
            boolean fromParquet, String content, String cause, @TempDir Path scratch) {
        TestRunner runner =
                TestRunners.newTestRunner(fromParquet ? new ConvertParquetToQvd() : new ConvertQvdToParquet());
        runner.setProperty(ScratchProperty.DESCRIPTOR, scratch.toString());
        runner.enqueue(content);

        runner.run();

        runner.assertAllFlowFilesTransferred(AbstractConversion.FAILURE, 1);
        MockFlowFile failed =
                runner.getFlowFilesForRelationship(AbstractConversion.FAILURE).getFirst();
        assertThat(failed.getAttribute(Failures.ATTRIBUTE)).contains(cause);
        failed.assertContentEquals(content);
        assertThat(scratch).isEmptyDirectory();
    }

    private static MockFlowFile convert(TestRunner runner) {
        runner.run();
        runner.assertAllFlowFilesTransferred(AbstractConversion.SUCCESS, 1);
        return runner.getFlowFilesForRelationship(AbstractConversion.SUCCESS).getFirst();
    }
}
