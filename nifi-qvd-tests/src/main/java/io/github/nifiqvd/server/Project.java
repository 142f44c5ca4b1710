package io.github.nifiqvd.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Places in the checkout. The demo and the tests both run in the folder of this module. */
public final class Project {
    public static final Path TEMPLATES =
            Path.of("../templates").toAbsolutePath().normalize();
    private static final Path TARGET = Path.of("target").toAbsolutePath();
    static final Path NIFI_LIBRARY = TARGET.resolve("nifi/lib");

    private Project() {}

    /** An empty folder under {@code target}. It is kept until the next call, so that logs and results can be read. */
    public static Path emptyFolder(String name) throws IOException {
        Path folder = TARGET.resolve(name);
        if (Files.exists(folder)) {
            try (Stream<Path> contents = Files.walk(folder)) {
                for (Path path : contents.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
        return Files.createDirectories(folder);
    }
}
