package io.github.nifiqvd.templates;

import static io.github.nifiqvd.templates.Load.BUFFER_TIME;
import static io.github.nifiqvd.templates.Load.KEY_FIELDS;
import static io.github.nifiqvd.templates.Load.QVD_PATH;
import static io.github.nifiqvd.templates.Steps.qvdProcessor;
import static io.github.nifiqvd.templates.Steps.qvdService;
import static io.github.nifiqvd.templates.Steps.standardProcessor;

import java.util.List;

/** One template for each way in which a source tells what changed. */
final class LoadTemplates {
    private static final String OFTEN = "15 mins";
    private static final Parameter MODIFIED = Parameter.of(
            "Watermark Column", "The column that every insert and update sets: a time or a rising number.");
    private static final Parameter MAX_DELETED_PERCENT = Parameter.of(
                    "Max Deleted Percent",
                    "A run fails and changes nothing if a greater share of the stored rows is missing from the source. 100 allows any.")
            .withDefault("50");

    private LoadTemplates() {}

    static List<Template> all() {
        return List.of(
                insertOnly(),
                insertUpdate(),
                insertUpdateDelete(),
                deleteFlag(),
                changeLog(),
                segmented(),
                transform(),
                fullLoad(),
                storeChanges(),
                fullLoadAndCdc());
    }

    private static Template insertOnly() {
        Load load = new Load("Append", QVD_PATH).selective();
        load.query.with(
                "Watermark Column",
                Parameter.of(
                        "Watermark Column", "The column that rises with every new row: a time or a sequential id."));
        load.merge.with(
                "Key Fields",
                Parameter.of("Key Fields", "Optional. The columns that identify a row, separated by commas."));
        return load.named("incremental-insert-only", """
                Use it when rows are only ever added, as in a log, and carry a time or a sequential id. No key is \
                needed. Rows that the source purges stay in the QVD.""", OFTEN);
    }

    private static Template insertUpdate() {
        return upsert(QVD_PATH).named("incremental-insert-update", """
                Use it when rows have a key and a column that says when they last changed. New rows are added and \
                changed rows replaced. Rows that the source deletes stay in the QVD.""", OFTEN);
    }

    private static Template insertUpdateDelete() {
        Load load = upsert(QVD_PATH);
        load.merge
                .with("Database Connection Pooling Service", load.pool)
                .with(
                        "Live Keys Query",
                        Parameter.of(
                                "Live Keys Query",
                                "Selects the Key Fields of every row that the QVD should hold, such as SELECT id FROM orders."
                                        + " Repeat the Filter in it."))
                .with(
                        "Live Keys Scope Field",
                        Parameter.of(
                                "Scope Field",
                                "Optional. With Scope Start, keeps old rows that the source has archived: a field such as the order date."))
                .with(
                        "Live Keys Scope Start",
                        Parameter.of(
                                "Scope Start",
                                "Optional. Only rows whose Scope Field is at least this number, ISO date or text can be removed."))
                .with("Max Deleted Percent", MAX_DELETED_PERCENT);
        return load.named("incremental-insert-update-delete", """
                Use it when rows have a key and a column that says when they last changed, and deleted rows vanish \
                without a trace. Each run also reads all keys, and removes the rows whose key is gone.""", OFTEN);
    }

    private static Template deleteFlag() {
        Load load = upsert(QVD_PATH);
        load.query.with(
                "Always Read Condition",
                Parameter.of(
                        "Deleted Condition",
                        "SQL that is true of flagged rows, such as deleted = 1. They are read even if flagging left their time alone."));
        load.merge.with(
                "Delete Flag Field",
                Parameter.of(
                        "Delete Flag Column",
                        "The column that marks a deleted row with anything but NULL, empty, 0, false, F, N or no."));
        return load.named("incremental-delete-flag", """
                Use it when rows have a key and a column that says when they last changed, and the source marks \
                deleted rows instead of removing them. Marked rows leave the QVD.""", OFTEN);
    }

    private static Template changeLog() {
        Load load = changes();
        load.query.with("Watermark Column", "change_seq").with("Change Query", Parameter.of("Change Query", """
                Joins the table of changed keys to the source. It gives change_seq, change_op and the source's columns, \
                with the key taken from the log: SELECT l.id AS change_seq, CASE WHEN o.id IS NULL THEN 'D' ELSE 'U' END \
                AS change_op, l.order_id AS id, o.amount FROM orders_log l LEFT JOIN orders o ON o.id = l.order_id"""));
        load.merge
                .with("Change Format", "Named Fields")
                .with("Operation Field", "change_op")
                .with("Sequence Field", "change_seq");
        return load.named("incremental-change-log", """
                Use it when rows have a key but no modification time, and triggers can note each inserted, updated or \
                deleted key in a numbered log table.""", OFTEN);
    }

    private static Template segmented() {
        Load load = upsert(Parameter.of(
                "QVD Path",
                "The QVDs to keep up to date, with * for the segment, such as /data/Orders_*.qvd. On a cluster, every"
                        + " node must see them at this path."));
        load.merge
                .with(
                        "Segment Field",
                        Parameter.of("Segment Column", "The column that decides a row's file, such as the order date."))
                .with(
                        "Segment By",
                        Parameter.of("Segment By", "Year, Month, Day or Value.").withDefault("Month"));
        return load.named("incremental-segmented", """
                Use it for a large table whose rows have a key and a column that says when they last changed. It keeps \
                one QVD a month, and rewrites only those that change.""", OFTEN);
    }

    private static Template transform() {
        Parameter input =
                Parameter.of("Input QVD Path", "A QVD that another load keeps up to date by a modification time.");
        Component watermarks = qvdService("DeltaTagStateService").with("Buffer Time", BUFFER_TIME);
        Component window = qvdProcessor("GetQvdWatermark", "Compare the watermarks")
                .with("Delta Tag State Service", watermarks)
                .with("Last Check Type", "Inputs")
                .with("Input QVD Paths", input)
                .with("QVD Path", QVD_PATH)
                .with(
                        "Force Full Load",
                        Parameter.of("Force Full Load", "Set it to true for one run after changing Transform Query.")
                                .withDefault("false"));
        Parameter modified =
                Parameter.of("Watermark Field", "The input's modification time, spelled exactly as in the QVD.");
        // Times that SQL would cut or the JVM's zone would shift pass through as ISO text, and become times again.
        Component reader = qvdService("QvdRecordReader").with("Timestamp Precision", "Milliseconds");
        Component writer = qvdService("QvdRecordSetWriter")
                .with("Interpret Text", "true")
                .with("Decimal Separator", "None")
                .with("Text Date Patterns", "YYYY-MM-DD\nYYYY-MM-DD hh:mm:ss[.fff]");
        Component transform = standardProcessor("QueryRecord", "Transform the changed rows")
                .with("record-reader", reader)
                .with("record-writer", writer)
                .with(
                        "transformed",
                        """
                        WITH CHANGES AS (
                          SELECT * FROM FLOWFILE
                          WHERE ${qvd.delta.full} OR "%1$s" IS NULL
                            OR CAST("%1$s" AS TIMESTAMP) >= TIMESTAMP '${qvd.delta.from:replaceNull('1970-01-01 00:00:00')}')
                        %2$s""",
                        modified,
                        Parameter.of(
                                        "Transform Query",
                                        "SQL over CHANGES, the input's new and changed rows. It must give one row for each, with its key.")
                                .withDefault("SELECT * FROM CHANGES"));
        Component merge = Load.mergeInto(QVD_PATH, "Upsert", watermarks)
                .with("Key Fields", KEY_FIELDS)
                .with(
                        "Live Keys QVD",
                        Parameter.of(
                                "Live Keys QVD",
                                "Optional. Give the input's path again to remove the rows that it no longer has."))
                .with("Max Deleted Percent", MAX_DELETED_PERCENT);
        return new Template(
                "incremental-transform",
                """
                Use it to derive a QVD, row by row, from one that is loaded incrementally. It takes its watermark from \
                the input and transforms only the rows that changed.""",
                Steps.schedule(OFTEN),
                Step.of(window, "incremental", "full").failing("failure"),
                Steps.fetch(standardProcessor("FetchFile", "Read the input QVD").with("File to Fetch", input)),
                Step.of(transform, "transformed").dropping("original").failing("failure"),
                Load.mergeStep(merge));
    }

    private static Template fullLoad() {
        Load load = new Load("Replace", QVD_PATH).selective();
        load.merge.with("Max Deleted Percent", MAX_DELETED_PERCENT);
        return load.named("full-load", """
                Use it when the table is small, or cannot tell what changed. Each run replaces the QVD with the whole \
                table. It needs no key, and takes large text and binary columns.""", "1 day");
    }

    private static Template storeChanges() {
        Load load = new Load("Append", QVD_PATH);
        load.query.with("Watermark Column", "header__change_seq");
        return load.named("cdc-store-changes", """
                Use it to keep the rows of a Qlik Replicate change table, header columns and all, as a QVD of changes. \
                Give the __ct table as Table. Changes that Replicate purges stay in the QVD.""", OFTEN);
    }

    private static Template fullLoadAndCdc() {
        Load load = changes();
        load.query.with(
                "Change Table Name",
                Parameter.of("Change Table", "Qlik Replicate's change table, such as orders__ct."));
        load.merge.with("Change Format", "Qlik Replicate");
        return load.named("full-load-and-cdc", """
                Use it when Qlik Replicate keeps a __ct change table beside a table with a key. The first run notes the \
                position in the changes and reads the whole table. Later runs apply the changes in sequence.""", OFTEN);
    }

    private static Load upsert(Parameter qvdPath) {
        Load load = new Load("Upsert", qvdPath).selective();
        load.query.with("Watermark Column", MODIFIED);
        load.merge.with("Key Fields", KEY_FIELDS);
        return load;
    }

    private static Load changes() {
        Load load = new Load("Change Log", QVD_PATH);
        load.query.with(
                "Change Table Purge",
                Parameter.of(
                                "Change Table Purge",
                                "Any Rows: the table is read in full if unread changes may have been purged. Consumed Rows Only: only"
                                        + " changes that this flow has read are ever purged.")
                        .withDefault("Any Rows"));
        load.merge.with("Key Fields", KEY_FIELDS).with("Max Deleted Percent", MAX_DELETED_PERCENT);
        return load;
    }
}
