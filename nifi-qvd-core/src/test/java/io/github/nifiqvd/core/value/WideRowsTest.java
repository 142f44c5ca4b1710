package io.github.nifiqvd.core.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.TableInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Tables of so many fields that even the lookups in small dictionaries wait for each other. */
class WideRowsTest {
    private static final int FIELDS = 100;
    private static final int ROWS = 7000;
    private static final List<String> ODD_TEXTS =
            List.of("", " ", "\u0001", "ÿ".repeat(8), "ÿ".repeat(7), "x".repeat(24), "x".repeat(25), "y".repeat(300));

    private final Scratch scratch = new Scratch(null);
    private final TableWriter writer = new TableWriter(
            IntStream.range(0, FIELDS).mapToObj(field -> "f" + field).toList(),
            Collections.nCopies(FIELDS, ValueType.STRING),
            WriteOptions.DEFAULT,
            scratch);
    private final Random random = new Random(1);
    private final List<List<Object>> expected = new ArrayList<>();

    @AfterEach
    void close() {
        scratch.close();
    }

    @Test
    void rowsKeepTheirValuesAmongDroppedRows() {
        for (int row = 0; row < ROWS; row++) {
            if (random.nextInt(20) == 0) {
                IntStream.range(0, random.nextInt(FIELDS)).forEach(field -> writer.set(field, value(field)));
                writer.dropRow();
            }
            addRow();
        }

        assertWritten();
    }

    @Test
    void aRefusedTextNamesItsRowAndTakesTheOtherCellsWithIt() {
        IntStream.range(0, 1000).forEach(_ -> addRow());
        writer.set(0, "never stored");

        assertThatThrownBy(() -> writer.set(5, "a\0b")).hasMessageContaining("'f5' in row 1001 ");

        writer.dropRow();
        addRow();
        assertWritten();
    }

    private Object value(int field) {
        int distinct = random.nextInt(1 + 10 * field);
        if (random.nextInt(10) == 0) {
            return random.nextBoolean() || field % 5 == 4 ? null : ODD_TEXTS.get(random.nextInt(ODD_TEXTS.size()));
        }
        return switch (field % 5) {
            case 0 -> "Öl " + distinct;
            case 1 -> "nearly unique " + random.nextInt();
            case 2 -> "значение " + distinct;
            case 3 -> "long ".repeat(1 + distinct % 50) + distinct;
            default -> distinct + 0.5;
        };
    }

    private void addRow() {
        Object[] row = IntStream.range(0, FIELDS).mapToObj(this::value).toArray();
        for (int field = 0; field < FIELDS; field++) {
            assertThat(writer.isSet(field)).isFalse();
            writer.set(field, row[field]);
            assertThat(writer.isSet(field)).isTrue();
        }
        writer.endRow();
        expected.add(Tables.row(row));
    }

    private void assertWritten() {
        byte[] qvd = Tables.bytes(writer.finish(TableInfo.named("Test")));

        assertThat(Tables.rows(qvd).equals(expected)).isTrue();
        assertThat(QvdLint.findings(qvd)).isEmpty();
    }
}
