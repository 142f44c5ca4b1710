package io.github.nifiqvd.core.fuzz;

import static io.github.nifiqvd.core.Tables.dual;
import static io.github.nifiqvd.core.Tables.row;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.format.Archive;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Table;
import java.util.List;
import java.util.stream.Stream;

/** A whole file, most of which is header, bare or in an archive. */
final class HeaderTarget extends FuzzTarget {

    @Override
    List<byte[]> seeds() {
        try (Scratch scratch = new Scratch(null)) {
            Table table = Tables.table(scratch, "a,é", row(1, dual(1.5, "1,5")), row("x", null), row(2.5, "ü"));
            return Stream.of(Archive.values())
                    .map(archive -> Tables.bytes(table, archive))
                    .toList();
        }
    }

    @Override
    void parse(byte[] input) {
        Qvds.exercise(input);
    }
}
