package io.github.nifiqvd.core.format;

import static io.github.nifiqvd.core.Tables.dual;
import static io.github.nifiqvd.core.Tables.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoundTripTest {
    private final Scratch scratch = new Scratch(null);

    @AfterEach
    void closeScratch() {
        scratch.close();
    }

    @ParameterizedTest
    @EnumSource
    void anyTableReadsBackAndFollowsQliksRules(Archive archive) {
        Random random = new Random(archive.ordinal());
        for (int round = 0; round < 40; round++) {
            int[] distinct = random.ints(1 + random.nextInt(30), 0, 13)
                    .map(bits -> 1 << bits)
                    .toArray();
            List<Field> fields = IntStream.range(0, distinct.length)
                    .mapToObj(i -> Field.named("<f&" + i + "é>"))
                    .toList();
            List<List<Object>> rows = Stream.generate(() -> row(IntStream.of(distinct)
                            .mapToObj(count -> cell(random.nextInt(count) + count % 3 - 1))
                            .toArray()))
                    .limit(random.nextInt(1 << random.nextInt(12)))
                    .toList();

            byte[] qvd = Tables.bytes(Tables.table(scratch, fields, rows), archive);

            assertThat(Tables.rows(qvd)).isEqualTo(rows);
            assertThat(archive == Archive.NONE ? QvdLint.findings(qvd) : List.of())
                    .isEmpty();
        }
    }

    @Test
    void valuesThatRepeatAfterTheIndexGaveUpStillShareASymbol() {
        List<List<Object>> rows = IntStream.range(0, 300_000)
                .mapToObj(i -> row(i % 200_000, "t" + i % 200_000))
                .toList();

        Table table = Tables.table(scratch, List.of(Field.named("n"), Field.named("t")), rows);

        assertThat(Tables.read(Tables.bytes(table), scratch).columns())
                .allMatch(column -> column.symbols().count() == 200_000);
        assertThat(Tables.rows(Tables.bytes(table)).equals(rows)).isTrue();
    }

    @Test
    void aFileCutAnywhereIsRefused() {
        byte[] qvd = Tables.bytes(Tables.table(scratch, "a,b", row(1, "x"), row(2.5, null)));

        for (int length = 0; length < qvd.length; length++) {
            byte[] cut = Arrays.copyOf(qvd, length);
            assertThatThrownBy(() -> Tables.rows(cut)).isInstanceOf(QvdException.class);
        }
    }

    private static Object cell(int value) {
        return switch (value % 6) {
            case 0 -> null;
            case 1 -> value;
            case 2 -> value + 0.25;
            case 3 -> dual(value, "n" + value);
            case 4 -> dual(value + 0.5, "½" + value);
            default -> "text ".repeat(value % 7) + value;
        };
    }
}
