package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.FileBytes;
import io.github.nifiqvd.core.storage.Scratch;
import io.github.nifiqvd.core.table.Rows;
import io.github.nifiqvd.core.table.Table;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A QVD on disk. Unless it is in an archive, its table is read in place and only as far as it is used. */
public final class QvdFile implements AutoCloseable {
    private final FileChannel channel;
    private final QvdInput input;
    private final Scratch scratch;
    private @Nullable Table table;

    private QvdFile(FileChannel channel, Scratch scratch) throws IOException {
        this.channel = channel;
        this.scratch = scratch;
        input = new QvdInput(Channels.newInputStream(channel));
        long bodyBytes = channel.size() - input.headerLength();
        if (archive() == Archive.NONE && bodyBytes < input.size()) {
            throw input.truncated(bodyBytes);
        }
    }

    /** Reads the header. Errors name the file. */
    public static QvdFile open(Path path, Scratch scratch) {
        try {
            FileChannel channel = FileChannel.open(path);
            try {
                return new QvdFile(channel, scratch);
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            }
        } catch (QvdException e) {
            throw new QvdException(path + " cannot be read. " + e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public QvdHeader header() {
        return input.header();
    }

    public Archive archive() {
        return input.archive();
    }

    /** Its name in a zip file. */
    public String entryName() {
        return input.entryName();
    }

    /** Usable until this file is closed. */
    public synchronized Table table() {
        if (table == null) {
            table = archive() == Archive.NONE ? inPlace() : new QvdReader(input, scratch).load();
        }
        return table;
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Table inPlace() {
        QvdHeader header = header();
        long end = input.headerLength() + header.bodyLength();
        try {
            QvdInput.refuseSecondTable(
                    HeaderBytes.peek(new BufferedInputStream(Channels.newInputStream(channel.position(end)))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Bytes body = new FileBytes(channel, end).slice(input.headerLength(), header.bodyLength());
        Rows rows = new PackedRows(header, body.slice(header.rowsOffset(), header.rowsLength()), () -> {});
        return QvdReader.table(header, field -> body.slice(field.offset(), field.length()), rows, scratch);
    }
}
