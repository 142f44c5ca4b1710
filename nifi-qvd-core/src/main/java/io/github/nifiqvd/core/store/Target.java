package io.github.nifiqvd.core.store;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.merge.Segmentation;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The QVD, or with a {@code *} in its name the segments, that a flow keeps up to date. */
public final class Target {
    private static final String WILDCARD = "*";

    private final Path folder;
    private final String name;
    private final @Nullable Segmentation segmentation;

    private Target(Path folder, String name, @Nullable Segmentation segmentation) {
        this.folder = folder;
        this.name = name;
        this.segmentation = segmentation;
    }

    /** The path is text, since Windows allows no {@code *} in a Path. Only merging needs the segmentation. */
    public static Target of(String path, @Nullable Segmentation segmentation) {
        int nameStart = Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1;
        String name = path.substring(nameStart);
        if (name.matches("\\.{0,2}")
                || path.indexOf(WILDCARD) != path.lastIndexOf(WILDCARD)
                || path.lastIndexOf(WILDCARD, nameStart - 1) >= 0) {
            throw QvdException.of("The QVD Path '%s' must end in a file name, and only that may have a *, once.", path);
        }
        try {
            Path file = Path.of(path.replace(WILDCARD, "_")).toAbsolutePath();
            return new Target(Objects.requireNonNull(file.getParent()), name, segmentation);
        } catch (InvalidPathException e) {
            throw new QvdException("The QVD Path is not a valid path: " + e.getMessage() + ". Correct it.", e);
        }
    }

    /** Reads headers only, and takes no lock. */
    public TargetState state() {
        try (Scratch scratch = new Scratch(null);
                Segments segments = new Segments(this, scratch, Workers.ONE)) {
            return segments.state();
        }
    }

    /** Changes when anybody replaces, adds or removes one of its files, and is the same on every node. */
    public String version() {
        StringJoiner files = new StringJoiner("/");
        for (String segment : Segments.list(this)) {
            StoredFile.Identity identity = StoredFile.Identity.of(file(segment));
            if (identity != null) {
                files.add(segment + " " + identity.size() + " " + identity.modified());
            }
        }
        return StoreTags.hash(files.toString());
    }

    /** Waits for other threads, JVMs and nodes that are merging into it. */
    public LockedTarget lock(StoreOptions options) {
        if (isSegmented() != (segmentation != null)) {
            throw QvdException.of(
                    isSegmented()
                            ? "the QVD Path has a *, so Segment Field must be set."
                            : "Segment Field is set, so the QVD Path needs a * for the segment.");
        }
        return new LockedTarget(this, options);
    }

    /** Says why a merge could not write here, without writing. */
    public Optional<String> folderFault() {
        Path existing = folder;
        while (existing.getParent() != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        return Files.isDirectory(existing) && Files.isWritable(existing)
                ? Optional.empty()
                : Optional.of(existing
                        + " is not a folder that NiFi's account may write to. Correct QVD Path, or the permissions.");
    }

    /** The file's name without its extensions and its {@code *}. */
    public String tableName() {
        return name.replaceFirst("(?i)(\\.qvd)?(\\.(zip|gz|gzip))?$", "")
                .replaceFirst("[_. -]*\\*$|^\\*[_. -]*|\\*", "");
    }

    @Override
    public String toString() {
        return folder + File.separator + name;
    }

    Path folder() {
        return folder;
    }

    @Nullable
    Segmentation segmentation() {
        return segmentation;
    }

    boolean isSegmented() {
        return name.contains(WILDCARD);
    }

    Path file(String segment) {
        return folder.resolve(name.replace(WILDCARD, segment));
    }

    /** The segment that a file of the folder is, or null. Our own locks, siblings and backups never are. */
    @Nullable
    String segmentOf(String fileName) {
        if (!isSegmented()) {
            return fileName.equals(name) ? "" : null;
        }
        String prefix = name.substring(0, name.indexOf(WILDCARD));
        String suffix = name.substring(prefix.length() + 1);
        boolean matches = fileName.length() > prefix.length() + suffix.length()
                && fileName.startsWith(prefix)
                && fileName.endsWith(suffix)
                && (prefix.startsWith(".") || !fileName.startsWith("."))
                && !Backups.isBackup(fileName);
        return matches ? fileName.substring(prefix.length(), fileName.length() - suffix.length()) : null;
    }
}
