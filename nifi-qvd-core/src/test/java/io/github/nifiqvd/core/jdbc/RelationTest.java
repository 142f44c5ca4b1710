package io.github.nifiqvd.core.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelationTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"orders", "shop.Beställningar", "\"Order \"\"Lines\"\"\"", "`order lines`", "shop..[Order Lines]"
            })
    void takesNamesAsDatabasesQuoteThem(String name) {
        assertThat(Relation.table(name).selectAll()).isEqualTo("SELECT * FROM " + name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "orders; SELECT 1",
                "orders WHERE 1 = 0",
                "orders--",
                "$$",
                "1$$",
                "`a; b`",
                "[a']",
                "\"a\\\"",
                "(SELECT 1) q",
                "\"a\" b \"c\"",
                ""
            })
    void refusesWhatIsMoreThanAName(String text) {
        assertThatThrownBy(() -> Relation.table(text)).hasMessageContaining("is not a table name");
        assertThatThrownBy(() -> Relation.table("orders").narrowed(text, null))
                .hasMessageContaining("is not a list of column names");
    }

    @Test
    void neitherAnOrNorACommentReachesOurCondition() {
        assertThat(Relation.query("SELECT * FROM t -- all\n;")
                        .narrowed("a, b", "a OR b -- why")
                        .selectWhere("c >= ?"))
                .isEqualTo("SELECT a, b FROM (SELECT * FROM t -- all\n\n) q WHERE (a OR b -- why\n) AND (c >= ?)");
    }
}
