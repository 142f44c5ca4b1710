package io.github.nifiqvd.core.fuzz;

import static io.github.nifiqvd.core.Tables.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.format.QvdReader;
import io.github.nifiqvd.core.merge.Coverage;
import io.github.nifiqvd.core.merge.MergeRules;
import io.github.nifiqvd.core.merge.Segmentation;
import io.github.nifiqvd.core.merge.Strategy;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.store.TargetFixture;
import io.github.nifiqvd.core.table.Field;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * The tags of two segments, one a line, parted by a bar. Whatever they say, a change set must be stored once though it
 * comes twice, and a full read must leave the segments sealed.
 */
final class SegmentsTarget extends FuzzTarget {

    private static final String FIELDS = "id,part";

    @Override
    List<byte[]> seeds() throws IOException {
        try (Folder folder = new Folder()) {
            TargetFixture target = folder.target();
            target.merge(append("first"), FIELDS, row(1, "a"), row(2, "b"));
            target.merge(append("second"), FIELDS, row(3, "b"));
            List<String> tags = new ArrayList<>();
            for (Path segment : target.files()) {
                try (InputStream in = Files.newInputStream(segment)) {
                    tags.add(String.join(
                            "\n", QvdReader.readHeader(in).fields().getFirst().tags()));
                }
            }
            return List.of(String.join("|", tags).getBytes(UTF_8));
        }
    }

    @Override
    void parse(byte[] input) throws IOException {
        String[] tags = (new String(input, UTF_8) + "|").split("\\|", -1);
        try (Folder folder = new Folder()) {
            folder.store("a", tags[0], List.of(row(1, "a")));
            folder.store("b", tags[1], List.of(row(2, "b"), row(3, "b")));
            // The tags cannot already hold an id that is made from them.
            MergeRules.Builder change = append(UUID.nameUUIDFromBytes(input).toString());
            TargetFixture target = folder.target();
            target.merge(change, FIELDS, row(4, "a"), row(5, "c"));
            target.merge(change, FIELDS, row(4, "a"), row(5, "c"));
            assertThat(target.column(0)).containsExactly(1, 4, 2, 3, 5);

            target.merge(TargetFixture.keyed(Strategy.UPSERT, "id").coverage(Coverage.FULL), FIELDS, row(6, "b"));
            assertThat(target.target().state().consistent()).isTrue();
        }
    }

    private static MergeRules.Builder append(String loadId) {
        return MergeRules.builder(Strategy.APPEND).loadId(loadId);
    }

    private record Folder(Path path) implements AutoCloseable {
        Folder() throws IOException {
            this(Files.createTempDirectory("segments"));
        }

        TargetFixture target() {
            return new TargetFixture(path, "T_*.qvd", new Segmentation("part", Segmentation.By.VALUE));
        }

        void store(String segment, String tags, List<List<Object>> rows) throws IOException {
            List<Field> fields = List.of(Field.named("id").withTags(tags.lines().toList()), Field.named("part"));
            try (Scratch scratch = new Scratch(null)) {
                Files.write(path.resolve("T_" + segment + ".qvd"), Tables.bytes(Tables.table(scratch, fields, rows)));
            }
        }

        @Override
        public void close() throws IOException {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
                for (Path file : files) {
                    Files.delete(file);
                }
            }
            Files.delete(path);
        }
    }
}
