package io.github.nifiqvd.core.store;

import io.github.nifiqvd.core.format.QvdFile;
import io.github.nifiqvd.core.format.QvdHeader;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of a target's files, held open, and what it was when it was opened. */
record StoredFile(String segment, Path path, Identity identity, QvdFile file) {
    /** Changes when anybody replaces or rewrites the file. */
    record Identity(@Nullable Object key, long size, FileTime modified) {
        /** Null if there is no such file. */
        static @Nullable Identity of(Path path) {
            try {
                BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
                return new Identity(attributes.fileKey(), attributes.size(), attributes.lastModifiedTime());
            } catch (NoSuchFileException _) {
                return null;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    static @Nullable StoredFile open(String segment, Path path, Scratch scratch) {
        Identity identity = Identity.of(path);
        return identity == null ? null : new StoredFile(segment, path, identity, QvdFile.open(path, scratch));
    }

    List<Field> fields() {
        return file.header().fields();
    }

    /** A script that rewrites a segment carries our tag along, so the row count is part of its version too. */
    String version() {
        QvdHeader header = file.header();
        return version(fields(), header.rowCount())
                .orElseGet(() -> header.info().created() + " " + header.rowCount() + " " + header.bodyLength());
    }

    static Optional<String> version(List<Field> fields, int rowCount) {
        return StoreTags.version(fields).map(version -> version + " " + rowCount);
    }
}
