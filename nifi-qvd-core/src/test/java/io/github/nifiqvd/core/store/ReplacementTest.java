package io.github.nifiqvd.core.store;

import static io.github.nifiqvd.core.Tables.row;
import static io.github.nifiqvd.core.merge.Strategy.UPSERT;
import static io.github.nifiqvd.core.store.TargetFixture.keyed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.format.QvdFile;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.storage.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplacementTest {
    @TempDir
    private Path folder;

    @Test
    void keepsPermissionsAndClearsLeftovers() throws IOException {
        TargetFixture orders = new TargetFixture(folder).holding("id", row(1));
        Files.setPosixFilePermissions(orders.file(), PosixFilePermissions.fromString("rw-r-----"));
        Files.createFile(folder.resolve(".Orders.qvd.0123456789abcdef.partial"));
        Files.createFile(folder.resolve(".Other.qvd.0123456789abcdef.partial"));

        orders.merge(keyed(UPSERT, "id"), "id", row(2));

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(orders.file())))
                .isEqualTo("rw-r-----");
        assertThat(orders.names()).containsExactly(".Other.qvd.0123456789abcdef.partial", "Orders.qvd");
    }

    @Test
    void keepsTheNewestBackups() {
        TargetFixture orders = new TargetFixture(folder).keepingBackups(2);
        IntStream.rangeClosed(1, 4).forEach(id -> orders.merge(keyed(UPSERT, "id"), "id", row(id)));

        assertThat(orders.names())
                .map(name -> Tables.rows(folder.resolve(name)).size())
                .containsExactly(4, 2, 3);
    }

    @ParameterizedTest
    @CsvSource({"Orders.zip, ZIP", "Orders.qvd.gz, GZIP"})
    void keepsTheArchiveWrapping(String name, Archive archive) {
        TargetFixture orders = new TargetFixture(folder, name, null).holding("id", row(1));

        orders.merge(keyed(UPSERT, "id"), "id", row(2));

        try (Scratch scratch = new Scratch(null);
                QvdFile file = QvdFile.open(orders.file(), scratch)) {
            assertThat(file.archive()).isEqualTo(archive);
            assertThat(Tables.rows(file.table())).containsExactly(row(1), row(2));
        }
    }

    @Test
    void aDamagedFileIsAnErrorAndStaysAsItIs() throws IOException {
        TargetFixture orders = new TargetFixture(folder).holding("id", row(1), row(2));
        byte[] damaged = Files.readAllBytes(orders.file());
        damaged[damaged.length - 7] = 9;
        Files.write(orders.file(), damaged);

        assertThatThrownBy(() -> orders.merge(keyed(UPSERT, "id"), "id", row(3)))
                .hasMessageContaining("damaged");
        assertThat(orders.file()).hasBinaryContent(damaged);
        assertThat(orders.names()).containsExactly("Orders.qvd");
    }

    @Test
    void doesNotOverwriteWhatAnotherProgramStoredMeanwhile() throws IOException {
        TargetFixture orders = new TargetFixture(folder).holding("id", row(1));
        try (Scratch scratch = new Scratch(null);
                LockedTarget locked = orders.target().lock(StoreOptions.of(scratch))) {
            PlannedMerge plan = locked.plan(
                    Tables.table(scratch, "id", row(2)), keyed(UPSERT, "id").build());
            Path theirs = Files.write(folder.resolve("theirs"), Tables.bytes(Tables.table(scratch, "id", row(7))));
            Files.move(theirs, orders.file(), StandardCopyOption.ATOMIC_MOVE);

            assertThatThrownBy(() -> plan.commit(UnaryOperator.identity())).isInstanceOf(TargetBusyException.class);
        }
        assertThat(orders.names()).containsExactly("Orders.qvd");
        assertThat(orders.rows()).containsExactly(row(7));
    }

    @Test
    void aHeldLockIsBusy() {
        Target target = new TargetFixture(folder).target();
        try (Scratch scratch = new Scratch(null);
                LockedTarget held = target.lock(StoreOptions.of(scratch))) {
            assertThatThrownBy(() -> target.lock(new StoreOptions(scratch, Workers.ONE, 0, Duration.ZERO)))
                    .isInstanceOf(TargetBusyException.class);
            assertThat(held.state().exists()).isFalse();
        }
    }
}
