package io.github.nifiqvd.processors;

import io.github.nifiqvd.core.jdbc.Database;
import io.github.nifiqvd.services.ThreadsProperty;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.processor.util.StandardValidators;
import org.jspecify.annotations.Nullable;

/** How the processors reach a database. */
final class DatabaseProperties {
    static final PropertyDescriptor POOL = new PropertyDescriptor.Builder()
            .name("Database Connection Pooling Service")
            .description("Gives connections to the source database.")
            .required(true)
            .identifiesControllerService(DBCPService.class)
            .build();
    static final PropertyDescriptor QUERY_TIMEOUT = new PropertyDescriptor.Builder()
            .name("Query Timeout")
            .description("How long the database may work on one query. With 0 there is no limit.")
            .required(true)
            .defaultValue("0 secs")
            .addValidator(StandardValidators.TIME_PERIOD_VALIDATOR)
            .build();

    private static final Pattern ADDRESS = Pattern.compile("(jdbc:\\w+:).*");

    private DatabaseProperties() {}

    /** Does the work in one transaction, on a connection that is back in the pool afterwards. */
    static <T> T withDatabase(
            PropertyContext context,
            Map<String, String> attributes,
            @Nullable Integer isolation,
            Function<Database, T> work) {
        Database.Options options = new Database.Options(
                isolation,
                context.getProperty(QUERY_TIMEOUT).asDuration(),
                LoadProperties.policy(context).zone(),
                ThreadsProperty.workers(context));
        try (Connection connection = connect(context, attributes);
                Database database = new Database(connection, options)) {
            return work.apply(database);
        } catch (SQLException e) {
            throw Database.translate("closing the connection", e);
        }
    }

    private static Connection connect(PropertyContext context, Map<String, String> attributes) {
        try {
            return context.getProperty(POOL)
                    .asControllerService(DBCPService.class)
                    .getConnection(attributes);
        } catch (ProcessException e) {
            // Drivers quote their address, which may hold a password, so the exception itself is not logged.
            String message = "The database gave no connection: "
                    + ADDRESS.matcher(Failures.describe(e)).replaceAll("$1...");
            throw new UncheckedIOException(message, new IOException(message));
        }
    }
}
