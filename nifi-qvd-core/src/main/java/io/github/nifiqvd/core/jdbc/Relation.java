package io.github.nifiqvd.core.jdbc;

import io.github.nifiqvd.core.QvdException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table or a query, with the columns and rows to take from it. Table and column names often come from attributes, so
 * they must be names and nothing more. A line break ends every piece of the user's SQL, which may close with a comment.
 */
public final class Relation {
    /** A quote of one database is none to another, so no quoted name may hold what could end or open anything there. */
    private static final String QUOTED = "[^\"`'\\[\\]\\\\;]";

    /** To PostgreSQL, a $ that follows no letter opens a text. */
    private static final String NAME =
            "(?:[\\p{L}_][\\p{L}\\p{M}\\p{N}_$]*+|(?:\"[^\"\\\\]*+\")++|`" + QUOTED + "++`|\\[" + QUOTED + "++])";

    private static final String PATH = "\\s*+" + NAME + "(?:\\.\\.?" + NAME + ")*+\\s*+";
    private static final Pattern TABLE = Pattern.compile(PATH);
    private static final Pattern COLUMNS = Pattern.compile("\\*|" + PATH + "(?:," + PATH + ")*+");

    private final String from;
    private final @Nullable String query;
    private final String columns;
    private final @Nullable String where;

    private Relation(String from, @Nullable String query, String columns, @Nullable String where) {
        this.from = from;
        this.query = query;
        this.columns = columns;
        this.where = where;
    }

    public static Relation table(String name) {
        if (!TABLE.matcher(name).matches()) {
            throw new QvdException("'" + name + "' is not a table name. Quote a name with spaces or punctuation as the"
                    + " database does, or use a query.");
        }
        return new Relation(name.strip(), null, "*", null);
    }

    public static Relation query(String sql) {
        String query = withoutTerminator(sql);
        // Oracle refuses AS before a table's alias, and every database accepts its absence.
        return new Relation("(" + query + "\n) q", query, "*", null);
    }

    public Relation narrowed(@Nullable String columnList, @Nullable String condition) {
        if (columnList != null && !COLUMNS.matcher(columnList).matches()) {
            throw new QvdException("'" + columnList + "' is not a list of column names. Quote names with spaces or"
                    + " punctuation as the database does, and put expressions and aliases in a Custom Query.");
        }
        return new Relation(from, query, columnList == null ? "*" : columnList.strip(), condition);
    }

    static String withoutTerminator(String sql) {
        String text = sql.strip();
        return text.endsWith(";") ? text.substring(0, text.length() - 1) : text;
    }

    /** A query that needs no condition runs as it was written, so it may be one that cannot be nested. */
    String selectAll() {
        return query != null && columns.equals("*") && where == null ? query : select(columns, List.of());
    }

    /** For the columns' names and types, or for what needs no row. */
    String selectNoRows(String expressions) {
        return select(expressions, List.of("1 = 0"));
    }

    String selectNoRows() {
        return selectNoRows(columns);
    }

    String selectWhere(String condition) {
        return select(columns, List.of(condition));
    }

    String select(String expressions, List<String> conditions) {
        List<String> all = new ArrayList<>(conditions);
        if (where != null) {
            all.addFirst(where + "\n");
        }
        String sql = "SELECT " + expressions + " FROM " + from;
        return all.isEmpty() ? sql : sql + " WHERE (" + String.join(") AND (", all) + ")";
    }
}
