package io.github.nifiqvd.processors;

import static io.github.nifiqvd.processors.PropertyValues.is;
import static io.github.nifiqvd.processors.PropertyValues.isSet;
import static io.github.nifiqvd.processors.PropertyValues.require;
import static io.github.nifiqvd.processors.PropertyValues.text;
import static io.github.nifiqvd.services.Descriptors.choice;
import static io.github.nifiqvd.services.Descriptors.invalid;
import static io.github.nifiqvd.services.Descriptors.perTable;

import io.github.nifiqvd.core.jdbc.Relation;
import io.github.nifiqvd.core.jdbc.SourceQuery;
import io.github.nifiqvd.core.watermark.SourceTable.Tracking;
import io.github.nifiqvd.services.ScratchProperty;
import io.github.nifiqvd.services.ThreadsProperty;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.jspecify.annotations.Nullable;

/** The properties of QueryDatabaseDelta, and what they mean to core. */
final class QueryProperties {
    private static final String REPLICATE_SEQUENCE = "header__change_seq";
    private static final AllowableValue COLUMN_MAXIMUM =
            choice("Column Maximum", "The column's greatest value, ignoring times later than the database's clock.");
    private static final AllowableValue RUN_TIME = choice("Run Time", "The database's clock when the run begins.");
    private static final AllowableValue ANY_ROWS = choice(
            "Any Rows", "The source is read in full unless the change table reaches back to the QVD's position.");
    private static final AllowableValue CONSUMED_ROWS = choice(
            "Consumed Rows Only", "Only changes that the QVD already holds are ever purged, so none can be missing.");

    static final PropertyDescriptor QVD_PATH = LoadProperties.qvdPath(
            "The QVD whose watermark says where to start, as on MergeQvdIncremental. Only its header is read.");
    static final PropertyDescriptor TABLE_NAME = perTable(
                    "Table Name", "The table or view to read, as SQL names it. Set this or Custom Query.")
            .build();
    static final PropertyDescriptor CUSTOM_QUERY = perTable("Custom Query", """
                    A SELECT to read instead of a table. Leave out any condition on the watermark, and ORDER BY: the \
                    query is nested in one that has the condition.""").build();
    static final PropertyDescriptor COLUMNS = perTable(
                    "Columns to Return", "The names of the columns to read, separated by commas. By default all.")
            .build();
    static final PropertyDescriptor WHERE = perTable(
                    "Additional WHERE Clause", "An SQL condition that rows must meet, without the word WHERE.")
            .build();
    static final PropertyDescriptor WATERMARK_COLUMN =
            perTable("Watermark Column", """
                    The timestamp, date, whole number or text that rises with every change. With a change table it \
                    is that table's sequence, by default header__change_seq. With neither, every run reads in full.""").build();
    static final PropertyDescriptor LAST_CHECK_TYPE = new PropertyDescriptor.Builder()
            .name("Last Check Type")
            .description("What becomes the new watermark. It is taken before the rows are read.")
            .required(true)
            .allowableValues(COLUMN_MAXIMUM, RUN_TIME)
            .defaultValue(COLUMN_MAXIMUM.getValue())
            .build();
    static final PropertyDescriptor ALWAYS_READ =
            perTable("Always Read Condition", """
                    An SQL condition for rows that every run reads whatever their watermark, such as deleted = 1 \
                    where flagging a row leaves its time alone.""").dependsOn(WATERMARK_COLUMN).build();
    static final PropertyDescriptor CHANGE_TABLE =
            perTable("Change Table Name", """
                    A table of changes, such as Qlik Replicate's __ct table. A full run notes the position in it and \
                    reads the source. Other runs read only the changes.""").build();
    static final PropertyDescriptor CHANGE_QUERY = perTable("Change Query", """
                    A SELECT to use instead of Change Table Name, such as a log of keys joined to the source. It \
                    gives a sequence, an operation and the source's columns.""").build();
    static final PropertyDescriptor PURGE = new PropertyDescriptor.Builder()
            .name("Change Table Purge")
            .description("Which rows may be removed from the change table, if there is one.")
            .required(true)
            .allowableValues(ANY_ROWS, CONSUMED_ROWS)
            .defaultValue(ANY_ROWS.getValue())
            .build();
    static final PropertyDescriptor ISOLATION = new PropertyDescriptor.Builder()
            .name("Transaction Isolation Level")
            .description("""
                    The isolation of the transaction in which a run reads. Repeatable Read gives a snapshot on \
                    PostgreSQL and MariaDB, Serializable on Oracle, and Snapshot on SQL Server. By default the \
                    connection's own level is kept.""")
            .allowableValues("Read Committed", "Repeatable Read", "Serializable", "Snapshot")
            .build();

    static final List<PropertyDescriptor> ALL = List.of(
            DatabaseProperties.POOL,
            LoadProperties.STATE_SERVICE,
            QVD_PATH,
            TABLE_NAME,
            CUSTOM_QUERY,
            COLUMNS,
            WHERE,
            WATERMARK_COLUMN,
            LAST_CHECK_TYPE,
            ALWAYS_READ,
            CHANGE_TABLE,
            CHANGE_QUERY,
            PURGE,
            LoadProperties.FORCE_FULL_LOAD,
            ISOLATION,
            DatabaseProperties.QUERY_TIMEOUT,
            ThreadsProperty.DESCRIPTOR,
            ScratchProperty.DESCRIPTOR);

    private static final int SQL_SERVER_SNAPSHOT = 0x1000;

    private QueryProperties() {}

    static List<ValidationResult> validate(ValidationContext context) {
        List<ValidationResult> problems = new ArrayList<>();
        if (isSet(context, TABLE_NAME) == isSet(context, CUSTOM_QUERY)) {
            problems.add(invalid(TABLE_NAME, "exactly one of Table Name and Custom Query must be set"));
        }
        if (isSet(context, CHANGE_TABLE) && isSet(context, CHANGE_QUERY)) {
            problems.add(invalid(CHANGE_QUERY, "only one of Change Table Name and Change Query can be set"));
        }
        if (hasChanges(context) && is(context, LAST_CHECK_TYPE, RUN_TIME)) {
            problems.add(
                    invalid(LAST_CHECK_TYPE, "a change table is followed by its own sequence: use Column Maximum"));
        }
        if (hasChanges(context) && isSet(context, WHERE)) {
            problems.add(invalid(WHERE, """
                    a change that takes a row out of the condition would be missed. Filter in a Custom Query, and \
                    give such changes as deletes in a Change Query"""));
        }
        if (hasChanges(context) && isSet(context, COLUMNS)) {
            problems.add(invalid(
                    COLUMNS, "the changes need the same columns: list them in a Custom Query and a Change Query"));
        }
        return problems;
    }

    static SourceQuery query(PropertyContext context, Map<String, String> attributes) {
        Relation rows = relation(context, TABLE_NAME, CUSTOM_QUERY, attributes)
                .narrowed(text(context, COLUMNS, attributes), text(context, WHERE, attributes));
        String column = text(context, WATERMARK_COLUMN, attributes);
        if (text(context, CHANGE_TABLE, attributes) != null || text(context, CHANGE_QUERY, attributes) != null) {
            return new SourceQuery(
                    rows,
                    relation(context, CHANGE_TABLE, CHANGE_QUERY, attributes),
                    column == null ? REPLICATE_SEQUENCE : column,
                    null,
                    is(context, PURGE, ANY_ROWS) ? Tracking.CHANGE_TABLE : Tracking.CONSUMED_CHANGE_TABLE);
        }
        return new SourceQuery(
                rows,
                null,
                column,
                column == null ? null : text(context, ALWAYS_READ, attributes),
                is(context, LAST_CHECK_TYPE, RUN_TIME) ? Tracking.RUN_TIME : Tracking.COLUMN_MAXIMUM);
    }

    private static Relation relation(
            PropertyContext context,
            PropertyDescriptor table,
            PropertyDescriptor query,
            Map<String, String> attributes) {
        return isSet(context, query)
                ? Relation.query(require(context, query, attributes))
                : Relation.table(require(context, table, attributes));
    }

    static @Nullable Integer isolation(PropertyContext context) {
        return switch (context.getProperty(ISOLATION).getValue()) {
            case "Read Committed" -> Connection.TRANSACTION_READ_COMMITTED;
            case "Repeatable Read" -> Connection.TRANSACTION_REPEATABLE_READ;
            case "Serializable" -> Connection.TRANSACTION_SERIALIZABLE;
            case "Snapshot" -> SQL_SERVER_SNAPSHOT;
            case null, default -> null;
        };
    }

    private static boolean hasChanges(PropertyContext context) {
        return isSet(context, CHANGE_TABLE) || isSet(context, CHANGE_QUERY);
    }
}
