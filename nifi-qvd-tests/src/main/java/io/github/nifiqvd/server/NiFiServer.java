package io.github.nifiqvd.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A real NiFi in a process of its own. It has no login, so it listens on loopback only. */
public final class NiFiServer implements AutoCloseable {
    private final Path home;
    private final Path log;
    private final URI address;
    private List<String> jvmOptions = List.of("-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    private volatile @Nullable Process process;

    /** Sets up a server in an empty folder, with any settings that are to differ from the usual ones. */
    public NiFiServer(Path home, Map<String, String> settings) throws IOException {
        this.home = home;
        log = home.resolve("nifi.log");
        address = URI.create("http://127.0.0.1:" + freePort());
        configure(settings);
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Replaces the usual options, which favour a quick start over peak speed. */
    public NiFiServer withJvmOptions(String... options) {
        jvmOptions = List.of(options);
        return this;
    }

    public URI address() {
        return address;
    }

    public Path log() {
        return log;
    }

    public RestClient rest() {
        return new RestClient(address.resolve("/nifi-api/"));
    }

    public void start() throws IOException {
        launch();
        awaitStarted();
    }

    public void launch() throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmOptions);
        command.addAll(List.of(
                // Not the zone of most machines that run this, so that a time shifted on its way shows.
                "-Duser.timezone=Europe/Berlin",
                "-Djava.awt.headless=true",
                "-Djava.net.preferIPv4Stack=true",
                "-Dnifi.properties.file.path=conf/nifi.properties",
                "-Dorg.apache.nifi.management.server.address=127.0.0.1:" + freePort(),
                "-cp",
                "conf" + File.pathSeparator + Project.NIFI_LIBRARY + File.separator + "*",
                "org.apache.nifi.NiFi"));
        process = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    public void awaitStarted() {
        Await.until("NiFi has started; see " + log, () -> {
            if (!requireNonNull(process).isAlive()) {
                throw new IllegalStateException("NiFi did not start; see " + log);
            }
            try {
                return Files.readString(log, ISO_8859_1).contains("Started Application in");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Ends the process with no chance to tidy up, as a crash would. */
    public void kill() {
        requireNonNull(process).destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        Process running = process;
        if (running != null) {
            running.destroy();
            running.onExit().join();
        }
    }

    private void configure(Map<String, String> settings) throws IOException {
        Path conf = Files.createDirectories(home.resolve("conf"));
        Files.createDirectories(home.resolve("extensions"));
        for (String name : List.of("logback.xml", "state-management.xml")) {
            try (InputStream in = resource(name)) {
                Files.copy(in, conf.resolve(name));
            }
        }
        Properties properties = new Properties();
        try (InputStream in = resource("nifi.properties");
                OutputStream out = Files.newOutputStream(conf.resolve("nifi.properties"))) {
            properties.load(in);
            properties.setProperty("nifi.web.http.port", String.valueOf(address.getPort()));
            properties.setProperty("nifi.sensitive.props.key", UUID.randomUUID().toString());
            properties.setProperty("nifi.nar.library.directory", Project.NIFI_LIBRARY.toString());
            settings.forEach(properties::setProperty);
            properties.store(out, null);
        }
    }

    private static InputStream resource(String name) {
        return requireNonNull(NiFiServer.class.getResourceAsStream(name), name);
    }
}
