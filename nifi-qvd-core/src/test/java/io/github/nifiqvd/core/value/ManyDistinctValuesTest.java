package io.github.nifiqvd.core.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.TableInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Fields with so many repeating values that their rows wait to be looked up together. */
class ManyDistinctValuesTest {
    private static final int ROWS = 120_000;
    private static final int DISTINCT = 40_000;

    private final Scratch scratch = new Scratch(null);
    private final TableWriter writer = new TableWriter(
            List.of("text", "mixed"), List.of(ValueType.STRING, ValueType.DOUBLE), WriteOptions.DEFAULT, scratch);
    private final Random random = new Random(1);
    private final List<List<Object>> expected = new ArrayList<>();

    @AfterEach
    void close() {
        scratch.close();
    }

    @Test
    void rowsKeepTheirValuesAmongNullsLongTextsAndDroppedRows() {
        for (int row = 0; row < ROWS; row++) {
            if (random.nextInt(30) == 0) {
                writer.set(0, text());
                writer.dropRow();
            }
            add(text(), random.nextInt(9) == 0 ? text() : (Object) (random.nextInt(DISTINCT) + 0.5));
        }

        assertWritten();
    }

    @Test
    void aKeptIdServesLaterRows() {
        fill();
        FieldWriter field = writer.field(0);
        long id = field.keep(field.text("kept"));
        for (int row = 0; row < 200; row++) {
            add(text(), null);
            field.append(id);
            writer.set(1, null);
            writer.endRow();
            expected.add(Tables.row("kept", null));
        }

        assertWritten();
    }

    @Test
    void aRefusalNamesItsRow() {
        fill();
        add("last", null);

        assertThatThrownBy(() -> writer.set(0, "a\0b")).hasMessageContaining("in row " + (DISTINCT + 2) + " ");
    }

    @Test
    void anIdThatWasNotKeptCannotBecomeAnotherValue() {
        fill();
        writer.field(0).text("first");

        assertThatThrownBy(() -> writer.field(0).text("second")).isInstanceOf(IllegalStateException.class);
    }

    private void fill() {
        IntStream.range(0, DISTINCT).forEach(row -> add("value " + row / 2, null));
    }

    private String text() {
        int kind = random.nextInt(100);
        return kind < 10 ? null : (kind == 10 ? "long".repeat(70) : "Öl ") + random.nextInt(DISTINCT);
    }

    private void add(Object text, Object mixed) {
        writer.set(0, text);
        writer.set(1, mixed);
        writer.endRow();
        expected.add(Tables.row(text, mixed));
    }

    private void assertWritten() {
        byte[] qvd = Tables.bytes(writer.finish(TableInfo.named("Test")));

        assertThat(Tables.rows(qvd).equals(expected)).isTrue();
        assertThat(QvdLint.findings(qvd)).isEmpty();
    }
}
