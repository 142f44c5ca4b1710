package io.github.nifiqvd.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The real files and the independent decoder in the folder that the property qvd.shared names. */
public final class Corpus {
    private Corpus() {}

    public static Path path(String relative) {
        return Path.of(System.getProperty("qvd.shared")).resolve(relative);
    }

    /** Every file that a Qlik engine wrote. */
    public static List<Path> qlikFiles() {
        try (Stream<Path> files = Files.walk(path("corpus/qlik"))) {
            return files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".qvd"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the independent decoder's lint finds in these files. */
    public static List<String> lint(List<Path> files) {
        return python("for p in paths:\n  for fault in qvdref.lint(qvdref.read(p)): print(p, fault)", files);
    }

    /** Runs a script that has {@code qvdref} and {@code paths} at hand, and returns the lines that it prints. */
    public static List<String> python(String script, List<Path> files) {
        try {
            Process python = start(script, files);
            List<String> lines = python.inputReader(UTF_8).lines().toList();
            assertThat(python.onExit().join().exitValue()).as("%s", lines).isZero();
            return lines;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Process start(String script, List<Path> files) throws IOException {
        List<String> command =
                new ArrayList<>(List.of("python3", "-B", "-c", "import sys, qvdref\npaths = sys.argv[1:]\n" + script));
        files.forEach(file -> command.add(file.toAbsolutePath().toString()));
        return new ProcessBuilder(command)
                .directory(path("tools").toFile())
                .redirectErrorStream(true)
                .start();
    }
}
