package io.github.nifiqvd.core.fuzz;

import io.github.nifiqvd.core.QvdException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A parser that, whatever its input, may only succeed or throw a {@link QvdException}. Jazzer starts here. */
public abstract class FuzzTarget {

    static final Map<String, FuzzTarget> ALL = Map.of(
            "header", new HeaderTarget(),
            "symbols", new SymbolsTarget(),
            "rows", new RowsTarget(),
            "tags", new TagsTarget(),
            "patterns", new PatternsTarget(),
            "segments", new SegmentsTarget(),
            "parquet", new ParquetTarget());

    /** Valid inputs to start from. */
    abstract List<byte[]> seeds() throws IOException, SQLException;

    abstract void parse(byte[] input) throws IOException;

    /** Whether the input was accepted. */
    final boolean run(byte[] input) throws IOException {
        try {
            parse(input);
            return true;
        } catch (QvdException _) {
            return false;
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        ALL.get(System.getProperty("target")).run(input);
    }

    /** Writes the target's seeds into a folder. */
    public static void main(String[] folder) throws IOException, SQLException {
        List<byte[]> seeds = ALL.get(System.getProperty("target")).seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Files.createDirectories(Path.of(folder[0])).resolve("seed-" + i), seeds.get(i));
        }
    }
}
