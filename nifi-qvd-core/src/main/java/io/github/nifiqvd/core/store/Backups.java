package io.github.nifiqvd.core.store;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Earlier versions of a file, kept beside it under names that {@code *.qvd} does not match. */
final class Backups {
    private static final Pattern NAME = Pattern.compile("(.+)\\.([0-9]{8}T[0-9]{15}Z)\\.bak");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuuMMdd'T'HHmmssnnnnnnnnn'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private Backups() {}

    static boolean isBackup(String fileName) {
        return NAME.matcher(fileName).matches();
    }

    /** A second link costs nothing, and the rename that follows leaves it as the only one. */
    static Path make(Path file) throws IOException {
        Path backup = file.resolveSibling(file.getFileName() + "." + TIME.format(Instant.now()) + ".bak");
        try {
            Files.createLink(backup, file.toRealPath());
        } catch (UnsupportedOperationException | FileSystemException _) {
            // The file system has no hard links.
            Files.copy(file, backup, StandardCopyOption.COPY_ATTRIBUTES);
        }
        return backup;
    }

    static void prune(Path file, int keep) throws IOException {
        List<Path> outdated;
        try (Stream<Path> files = Files.list(Objects.requireNonNull(file.getParent()))) {
            outdated = files.filter(each -> {
                        Matcher name = NAME.matcher(each.getFileName().toString());
                        return name.matches()
                                && name.group(1).equals(file.getFileName().toString());
                    })
                    .sorted(Comparator.reverseOrder())
                    .skip(keep)
                    .toList();
        }
        for (Path backup : outdated) {
            Files.deleteIfExists(backup);
        }
    }
}
