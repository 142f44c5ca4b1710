package io.github.nifiqvd.flows;

import io.github.nifiqvd.demo.OrdersDatabase;
import io.github.nifiqvd.server.Flow;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a database with 1,000 orders, and a QVD to load them into. */
abstract class LoadTestBase extends FlowTestBase {
    static final Map<String, String> BY_KEY_AND_TIME = Map.of("Key Fields", "id", "Watermark Column", "modified");

    OrdersDatabase database;
    Path qvd;

    @BeforeEach
    void startDatabase() throws IOException, SQLException {
        database = new OrdersDatabase(1000);
        qvd = folder.resolve("Orders.qvd");
    }

    @AfterEach
    void stopDatabase() throws SQLException {
        database.close();
    }

    Flow load(String template, Map<String, String> parameters) throws IOException, SQLException {
        Map<String, String> all = new HashMap<>(database.parameters());
        all.putAll(Map.of("Table", "orders", "QVD Path", qvd.toString()));
        all.putAll(parameters);
        return template(template).set(all);
    }

    static boolean isBeingWritten(Path folder) {
        return Arrays.stream(folder.toFile().list()).anyMatch(name -> name.endsWith(".partial"));
    }
}
