package io.github.nifiqvd.core.merge;

import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.core.merge.Strategy.CHANGE_LOG;
import static io.github.nifiqvd.core.store.TargetFixture.keyed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.store.TargetFixture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangeLogTest {
    private static final String FIELDS =
            "header__change_seq,header__change_oper,header__change_mask,header__operation,id,v,lob";
    /** Bits 4 and 5, for id and v. */
    private static final String WITHOUT_LOB = "MA==";

    private static final String WITH_LOB = "cA==";

    private TargetFixture orders;

    @BeforeEach
    void storeTwoRows(@TempDir Path folder) {
        orders = new TargetFixture(folder).holding("id,v,lob", row(1, "a", "one"), row(2, "b", "two"));
    }

    @Test
    void appliesChangesInSequenceAndStoresNoHeader() {
        apply(
                change(3, "I", null, 1, "again", null),
                change(2, "D", null, 1, null, null),
                change(1, "U", WITH_LOB, 1, "x", "y"),
                change(4, "D", null, 2, null, null));

        assertThat(orders.rows()).containsExactly(row(1, "again", null));
    }

    @Test
    void aMaskedLobKeepsItsValueFromTheStoreTheChangeSetOrTheOldKey() {
        for (int replay = 0; replay < 2; replay++) {
            apply(
                    change(1, "U", WITHOUT_LOB, 9, "moved", null),
                    change(1, "B", null, 1, "a", null),
                    change(2, "U", WITHOUT_LOB, 2, "x", null),
                    change(3, "I", null, 3, "c", "three"),
                    change(4, "U", WITHOUT_LOB, 3, "y", null));

            assertThat(orders.rows())
                    .containsExactlyInAnyOrder(row(9, "moved", "one"), row(2, "x", "two"), row(3, "y", "three"));
        }
    }

    @Test
    void aRowThatTakesADeletedKeyBringsItsOwnLob() {
        apply(
                change(1, "D", null, 2, null, null),
                change(2, "B", null, 1, "a", null),
                change(2, "U", "\\x30", 2, "a", null));

        assertThat(orders.rows()).containsExactly(row(2, "a", "one"));
    }

    @Test
    void aHexMaskThatAlsoReadsAsBase64KeepsTheLob() {
        List<Object> wide = new ArrayList<>(change(1, "U", "3001", 1, "x", null));
        wide.addAll(Collections.nCopies(12, 0));

        orders.merge(keyed(CHANGE_LOG, "id"), FIELDS + ",a,b,c,d,e,f,g,h,i,j,k,l", wide);

        assertThat(orders.column(2)).containsExactly("two", "one");
    }

    @Test
    void anUnmaskedNullIsStored() {
        apply(change(1, "U", WITH_LOB, 1, "a", null));

        assertThat(orders.rows()).contains(row(1, "a", null));
    }

    @Test
    void truncateRemovesEverythingBeforeIt() {
        apply(
                change(1, "I", null, 3, "c", null),
                row(sequence(2), null, null, "TRUNCATE", null, null, null),
                change(3, "I", null, 4, "d", null));

        assertThat(orders.rows()).containsExactly(row(4, "d", null));
    }

    @Test
    void anUnknownOperationIsRefusedByRow() {
        assertThatThrownBy(() -> apply(change(1, "X", null, 1, "a", null)))
                .hasMessageContaining("row 1 of the change set has 'X'");
    }

    @Test
    void aFullReadRemovesAbsentRows() {
        orders.merge(keyed(CHANGE_LOG, "id").coverage(Coverage.FULL), "id,v,lob", row(2, "b", "two"));

        assertThat(orders.column(0)).containsExactly(2);
    }

    @Test
    void readsFlattenedDebeziumEvents() {
        orders.merge(
                keyed(CHANGE_LOG, "id").changeFormat(new ChangeFormat.Debezium(null)),
                "id,v,lob,__op,__deleted,__source_ts_ms",
                row(1, null, null, "d", "true", 7),
                row(3, "c", null, "r", "false", 8),
                row(3, "d", null, "u", "false", 9));

        assertThat(orders.rows()).containsExactly(row(2, "b", "two"), row(3, "d", null));
    }

    @Test
    void ordersPostgresqlLogPositionsByTheirNumbers() {
        orders.merge(
                keyed(CHANGE_LOG, "id").changeFormat(new ChangeFormat.Named("op", "lsn")),
                "lsn,op,id,v,lob",
                row("0/1000000", "U", 1, "later", null),
                row("0/FFFFFF", "U", 1, "earlier", null));

        assertThat(orders.rows()).contains(row(1, "later", null));
    }

    @SafeVarargs
    private void apply(List<Object>... changes) {
        orders.merge(keyed(CHANGE_LOG, "id"), FIELDS, changes);
    }

    private static List<Object> change(int sequence, String operation, String mask, int id, String value, String lob) {
        return row(sequence(sequence), operation, mask, null, id, value, lob);
    }

    private static String sequence(int number) {
        return "2026070712000000" + "0".repeat(18) + number;
    }
}
