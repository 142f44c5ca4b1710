package io.github.nifiqvd.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FieldNamesTest {
    @Test
    void aListMayQuoteNamesAndSpanLines() {
        assertThat(FieldList.parse(" a b ,[c, d],\n\"e\"\r\n[f]g,, ")).containsExactly("a b", "c, d", "e", "[f]g");
    }

    @Test
    void caseIsIgnoredOnlyWhereThatIsUnambiguous() {
        List<String> names = List.of("ID", "Id", "Name");

        assertThat(FieldList.position("Id", names)).isEqualTo(1);
        assertThat(FieldList.position("name", names)).isEqualTo(2);
        assertThat(FieldList.position("id", names)).isEqualTo(-1);
    }

    @Test
    void aNumberedNameNeverTakesAnExistingOne() {
        assertThat(NameRules.KEEP.apply(List.of("a", "a", "a_2", ""))).containsExactly("a", "a_3", "a_2", "field_4");
    }

    @Test
    void sqlNamesDifferInMoreThanCase() {
        NameRules sql = new NameRules(true, false, NameRules.KEEP.expression());

        assertThat(sql.apply(List.of("%id", "ID", "Größe €", "%"))).containsExactly("id_2", "ID", "Größe", "field_4");
    }
}
