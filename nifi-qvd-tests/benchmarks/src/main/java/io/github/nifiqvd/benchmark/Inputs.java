package io.github.nifiqvd.benchmark;

import io.github.nifiqvd.processors.ConvertQvdToParquet;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The jobs' files, each made when it is first needed. */
final class Inputs {
    static final Path FOLDER = Path.of(
                    System.getProperty("folder", "target/benchmark"), Shape.ORDER_ROWS + "-" + Content.PERCENT)
            .toAbsolutePath();

    private Inputs() {}

    @FunctionalInterface
    interface Maker {
        void make(Path file) throws Exception;
    }

    static Path file(String name, Maker maker) throws Exception {
        Path file = FOLDER.resolve(name);
        if (!Files.exists(file)) {
            Path unfinished = output("unfinished-" + name);
            maker.make(unfinished);
            Files.move(unfinished, file);
        }
        return file;
    }

    static Path records(Shape shape, Content content, Format format) throws Exception {
        return file(
                shape + "-" + content + "." + format.extension(),
                file -> Format.write(
                        format.writers(Format.idleRunner()),
                        shape.schema(),
                        content.rows(shape),
                        file,
                        new Stopwatch()));
    }

    /** As DuckDB writes it, with the decimals as decimals. */
    static Path parquet(Shape shape, Content content) throws Exception {
        return file(shape + "-" + content + ".parquet", file -> {
            Path converted = output("converted.parquet");
            new ProcessorRun(new ConvertQvdToParquet(), Map.of())
                    .run(records(shape, content, Format.QVD), converted, new Stopwatch());
            String decimals = shape.schema().getField("amount").isPresent()
                    ? " REPLACE (amount::DECIMAL(12, 2) AS amount, discount::DECIMAL(12, 2) AS discount)"
                    : "";
            DuckDb.copy("SELECT *" + decimals + " FROM " + DuckDb.quoted(converted), file);
        });
    }

    static Path output(String name) throws IOException {
        return Files.createDirectories(FOLDER.resolve("output")).resolve(name);
    }

    /** Synced, so that the job does not pay for writing its own input. */
    static Path restore(Path original, Path copy) throws IOException {
        return sync(Files.copy(original, copy, StandardCopyOption.REPLACE_EXISTING));
    }

    static Path sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            channel.force(true);
        }
        return file;
    }

    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".qvd")).toList();
        }
    }
}
