package io.github.nifiqvd.flows;

import io.github.nifiqvd.server.NiFiServer;
import io.github.nifiqvd.server.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** The one NiFi that serves all flow tests. It starts at first use and ends with their JVM. */
final class SharedNiFi {
    private static NiFiServer server;

    private SharedNiFi() {}

    static synchronized NiFiServer get() {
        if (server == null) {
            try {
                server = new NiFiServer(Project.emptyFolder("flow-tests/nifi"), Map.of());
                server.start();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return server;
    }
}
