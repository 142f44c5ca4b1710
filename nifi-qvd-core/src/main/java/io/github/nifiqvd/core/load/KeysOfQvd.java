package io.github.nifiqvd.core.load;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Field;
import io.github.nifiqvd.core.table.Table;
import io.github.nifiqvd.core.value.FieldList;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** Live keys from another QVD, which is closed again at once so that its own load can replace it. */
public final class KeysOfQvd {
    private KeysOfQvd() {}

    public static Table read(Path path, List<String> keyFields, Scratch scratch) {
        try (InputStream in = Files.newInputStream(path)) {
            QvdReader reader = new QvdReader(in, scratch);
            List<String> names =
                    reader.header().fields().stream().map(Field::name).toList();
            return names.size() == keyFields.size()
                    ? reader.load()
                    : reader.load(FieldList.positions(keyFields, names));
        } catch (NoSuchFileException e) {
            throw new QvdException(
                    "the Live Keys QVD " + path + " does not exist. Name one file, and load it first.", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (QvdException e) {
            throw new QvdException("the Live Keys QVD " + path + " cannot be used. " + e.getMessage(), e);
        }
    }
}
