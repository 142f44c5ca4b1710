package io.github.nifiqvd.templates;

import static io.github.nifiqvd.templates.Component.Bundle.DBCP;
import static io.github.nifiqvd.templates.Steps.qvdProcessor;
import static io.github.nifiqvd.templates.Steps.qvdService;

/** The two steps of a load from a database, set up as far as all change cases agree. */
final class Load {
    static final Parameter QVD_PATH = Parameter.of(
            "QVD Path",
            "The QVD to keep up to date, created if missing. On a cluster, every node must see it at this path.");
    static final Parameter KEY_FIELDS =
            Parameter.of("Key Fields", "The columns that identify a row, separated by commas.");
    static final Parameter BUFFER_TIME = Parameter.of(
                    "Buffer Time",
                    "How far before a time watermark each run starts. It must be longer than the source's longest transaction.")
            .withDefault("10 mins");
    private static final Parameter BUFFER_COUNT = Parameter.of(
                    "Buffer Count",
                    "How far before a whole-number watermark each run starts. It must be more than the numbers that can be"
                            + " handed out while one transaction is open.")
            .withDefault("1000");
    private static final Parameter TABLE = Parameter.of("Table", "The table or view to load, as SQL names it.");

    final Component pool = new Component(DBCP, "org.apache.nifi.dbcp.DBCPConnectionPool", "Source database")
            .with(
                    "Database Connection URL",
                    Parameter.of("Database URL", "The JDBC address, such as jdbc:postgresql://db.example.com/shop."))
            .with(
                    "Database Driver Class Name",
                    Parameter.of("Database Driver Class", "The JDBC driver, such as org.postgresql.Driver."))
            .with(
                    "database-driver-locations",
                    Parameter.of("Database Driver Location", "The path of the driver's jar on every NiFi node."))
            .with("Database User", Parameter.of("Database User", "An account that may read the source."))
            .with(
                    "Password",
                    Parameter.of("Database Password", "That account's password.")
                            .secret());
    final Component query;
    final Component merge;

    Load(String strategy, Parameter qvdPath) {
        Component watermarks = qvdService("DeltaTagStateService");
        if (!strategy.equals("Replace")) {
            watermarks.with("Buffer Time", BUFFER_TIME).with("Buffer Count", BUFFER_COUNT);
        }
        query = qvdProcessor("QueryDatabaseDelta", "Read what the QVD lacks")
                .with("Database Connection Pooling Service", pool)
                .with("Delta Tag State Service", watermarks)
                .with("QVD Path", qvdPath)
                .with("Table Name", TABLE);
        merge = mergeInto(qvdPath, strategy, watermarks);
    }

    static Component mergeInto(Parameter qvdPath, String strategy, Component watermarks) {
        return qvdProcessor("MergeQvdIncremental", "Merge into the QVD")
                .with("QVD Path", qvdPath)
                .with("Merge Strategy", strategy)
                .with("Delta Tag State Service", watermarks);
    }

    static Step mergeStep(Component merge) {
        return Step.of(merge, "success", "unchanged").failing("failure").retrying("retry");
    }

    /** Lets the designer load part of the table. */
    Load selective() {
        query.with("Columns to Return", Parameter.of("Columns", "Optional. The columns to load, separated by commas."))
                .with(
                        "Additional WHERE Clause",
                        Parameter.of("Filter", "Optional. An SQL condition that rows must meet."));
        return this;
    }

    /** A failed read is not retried: the watermark has not moved, so the next run reads the same and more. */
    Template named(String name, String purpose, String period) {
        return new Template(
                name, purpose, Steps.schedule(period), Step.of(query, "success").failing("failure"), mergeStep(merge));
    }
}
