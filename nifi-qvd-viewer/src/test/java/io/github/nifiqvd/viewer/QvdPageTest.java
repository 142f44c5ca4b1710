package io.github.nifiqvd.viewer;

import static io.github.nifiqvd.core.Tables.dual;
import static io.github.nifiqvd.core.Tables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.NumberFormat;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.table.TableInfo;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QvdPageTest {

    @AutoClose
    private final Scratch scratch = new Scratch(null);

    @ParameterizedTest
    @EnumSource
    void showsSummaryWatermarkFieldsAndRows(Archive archive) throws IOException {
        Table table = Tables.table(
                scratch,
                List.of(
                        Field.named("Code").withTags(List.of("LastChecked_20260707134500")),
                        Field.named("Day").withFormat(NumberFormat.of("DATE", "DD.MM.YYYY"))),
                List.of(row(dual(901, "0901"), 46210), row("", null)));

        assertThat(page(Tables.bytes(table, archive)))
                .contains("<h1>Test</h1>", "2 rows · 2 fields", "last checked 2026-07-07 13:45:00")
                .contains("<td>Day</td><td>DATE</td><td>DD.MM.YYYY</td><td class=\"number\">1</td>")
                .contains(">0901</td><td class=\"number\">07.07.2026</td>", "<td></td><td class=\"null\">");
    }

    @Test
    void allTextIsEscapedAndLineageIsLeftOut() throws IOException {
        String markup = "<b>&amp;";
        Table table = Tables.table(
                        scratch,
                        List.of(new Field(markup, NumberFormat.of("REAL", markup), markup, List.of(markup))),
                        List.of(row(markup)))
                .withInfo(new TableInfo(
                        markup, markup, List.of(), List.of(new TableInfo.Lineage("PWD=secret", "")), "", ""));

        assertThat(page(Tables.bytes(table))).doesNotContain("<b>", "secret").contains("&lt;b&gt;&amp;amp;");
    }

    @Test
    void onlyTheFirstRowsAreRead() throws IOException {
        List<List<Object>> rows =
                IntStream.range(0, 200_000).mapToObj(i -> row(i % 200)).toList();
        byte[] qvd = Tables.bytes(Tables.table(scratch, List.of(Field.named("n")), rows));

        assertThat(page(Arrays.copyOf(qvd, qvd.length / 2)))
                .contains("200,000 rows", "First 100 rows", ">99<")
                .doesNotContain(">100<", "class=\"error\"");
    }

    @Test
    void aLongTextIsCutBetweenCharacters() throws IOException {
        assertThat(page(Tables.bytes(Tables.table(scratch, "Text", row("😀".repeat(100_000))))))
                .contains("😀…<")
                .hasSizeLessThan(10_000);
    }

    @Test
    void damageIsExplainedBelowWhatCouldBeRead() throws IOException {
        byte[] qvd = Tables.bytes(Tables.table(scratch, "Name", row("a"), row("b")));

        assertThat(page(Arrays.copyOf(qvd, qvd.length - 1))).containsSubsequence("<td>Name</td>", "is truncated");
        assertThat(page(new byte[] {'a'})).contains("is not a QVD").endsWith("</html>");
    }

    @Test
    void contentIsAskedOfThisServerWhateverProxyTheCanvasSaw() {
        URI page = URI.create("https://node.test:8443/viewer/");
        String path = "/nifi-api/provenance-events/7/content/output?clusterNodeId=n-1";

        assertThat(ContentRequest.of(page, "http://proxy.test/team" + path, "c"))
                .isEqualTo(new ContentRequest("https://node.test:8443" + path, "n-1", "c"));
        assertThat(ContentRequest.of(page, "https://node.test:8443/nifi-api/flow/about", "c"))
                .isNull();
    }

    private static String page(byte[] qvd) throws IOException {
        StringWriter page = new StringWriter();
        QvdPage.write(new ByteArrayInputStream(qvd), page);
        return page.toString();
    }
}
