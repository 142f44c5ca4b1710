package io.github.nifiqvd.core.store;

import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A target's files as they are now. A target without a {@code *} has one at most. */
final class Segments implements AutoCloseable {
    private final Target target;
    private final List<StoredFile> files;

    Segments(Target target, Scratch scratch, Workers workers) {
        this.target = target;
        List<String> names = list(target);
        @Nullable StoredFile[] opened = new StoredFile[names.size()];
        try {
            workers.forEach(
                    opened.length, i -> opened[i] = StoredFile.open(names.get(i), target.file(names.get(i)), scratch));
        } catch (RuntimeException e) {
            Stream.of(opened)
                    .filter(Objects::nonNull)
                    .forEach(each -> each.file().close());
            throw e;
        }
        files = Stream.of(opened).filter(Objects::nonNull).toList();
    }

    List<StoredFile> files() {
        return files;
    }

    long rowCount() {
        return files.stream().mapToLong(each -> each.file().header().rowCount()).sum();
    }

    /** The segment that we wrote last. */
    Optional<StoredFile> sealed() {
        return files.stream().filter(each -> generation(each) > 0).max(Comparator.comparingLong(Segments::generation));
    }

    TargetState state() {
        StoredFile sealed = target.isSegmented() ? sealed().orElse(null) : null;
        if (sealed != null) {
            String digest = StoreTags.seal(sealed.fields()).orElseThrow().digest();
            return new TargetState(true, sealed.fields(), digest.equals(digest(versions())));
        }
        boolean unsealed = target.isSegmented()
                && files.stream()
                        .anyMatch(each -> StoreTags.version(each.fields()).isPresent());
        return new TargetState(
                !files.isEmpty(),
                files.stream().flatMap(each -> each.fields().stream()).toList(),
                !unsealed);
    }

    SortedMap<String, String> versions() {
        SortedMap<String, String> versions = new TreeMap<>();
        files.forEach(each -> versions.put(each.segment(), each.version()));
        return versions;
    }

    static String digest(SortedMap<String, String> versions) {
        return StoreTags.hash(versions.entrySet().stream()
                .map(each -> each.getKey() + "/" + each.getValue())
                .collect(Collectors.joining("/")));
    }

    static long generation(StoredFile file) {
        return StoreTags.seal(file.fields()).map(StoreTags.Seal::generation).orElse(0L);
    }

    @Override
    public void close() {
        files.forEach(each -> each.file().close());
    }

    static List<String> list(Target target) {
        if (!target.isSegmented()) {
            return List.of("");
        }
        try (Stream<Path> all = Files.list(target.folder())) {
            return all.map(path -> target.segmentOf(path.getFileName().toString()))
                    .filter(Objects::nonNull)
                    .sorted()
                    .toList();
        } catch (NoSuchFileException _) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
