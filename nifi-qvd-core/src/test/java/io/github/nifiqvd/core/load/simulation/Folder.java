package io.github.nifiqvd.core.load.simulation;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The QVDs of one history, and the accidents that befall them. */
final class Folder {
    private final Path path;
    private final Random random;
    private final List<SortedMap<Path, byte[]>> backups = new ArrayList<>();
    private long seconds;

    Folder(Path path, Random random) {
        this.path = path;
        this.random = random;
        snapshot().keySet().forEach(file -> put(file, null));
    }

    /** Each row as its texts by field, without its NULLs. */
    static List<Map<String, String>> rowsOf(byte[] qvd) {
        try (Scratch scratch = new Scratch(null)) {
            Table table = Tables.read(qvd, scratch);
            List<Map<String, String>> rows = new ArrayList<>();
            for (List<Object> cells : Tables.rows(table)) {
                Map<String, String> row = new HashMap<>();
                for (int i = 0; i < cells.size(); i++) {
                    if (cells.get(i) != null) {
                        String text = cells.get(i) instanceof Tables.Dual dual
                                ? dual.text()
                                : cells.get(i).toString();
                        row.put(table.columns().get(i).field().name(), text);
                    }
                }
                rows.add(row);
            }
            return rows;
        }
    }

    Path resolve(String name) {
        return path.resolve(name);
    }

    List<Map<String, String>> rows(String namePrefix) {
        return snapshot().entrySet().stream()
                .filter(file -> file.getKey().getFileName().toString().startsWith(namePrefix))
                .flatMap(file -> rowsOf(file.getValue()).stream())
                .toList();
    }

    SortedMap<Path, byte[]> snapshot() {
        try (Stream<Path> files = Files.list(path)) {
            SortedMap<Path, byte[]> contents = new TreeMap<>();
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".qvd")).toList()) {
                contents.put(file, Files.readAllBytes(file));
            }
            return contents;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Real runs are further apart than the ticks of a file system's clock, so each new file gets a time of its own. */
    void backdate() {
        try {
            for (Path file : snapshot().keySet()) {
                if (Files.getLastModifiedTime(file).to(TimeUnit.SECONDS) > seconds) {
                    Files.setLastModifiedTime(file, FileTime.from(++seconds, TimeUnit.SECONDS));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void backUp() {
        backups.add(snapshot());
    }

    String restore() {
        return backups.isEmpty() ? "nothing" : revertSome(backups.get(random.nextInt(backups.size())));
    }

    String delete() {
        return revertSome(new TreeMap<>());
    }

    /** Takes one file, several or all back to an earlier state, as a person or a crash between two renames does. */
    String revertSome(SortedMap<Path, byte[]> earlier) {
        SortedMap<Path, byte[]> all = snapshot();
        all.putAll(earlier);
        int oneIn = 1 + random.nextInt(3);
        List<Path> chosen =
                all.keySet().stream().filter(_ -> random.nextInt(oneIn) == 0).toList();
        chosen.forEach(file -> put(file, earlier.get(file)));
        return chosen.stream().map(Path::getFileName).toList().toString();
    }

    private static void put(Path file, byte[] content) {
        try {
            Files.deleteIfExists(file);
            if (content != null) {
                Files.write(file, content);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
