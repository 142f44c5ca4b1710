package io.github.nifiqvd.core.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job's file, made on first use and readable by its owner alone. It is unlinked at once (on Windows, when the last
 * handle goes), so even a killed JVM leaves nothing. Space is always filled by writing before it is used through a
 * mapping, because only a write can report a full disk.
 */
final class ScratchFile {
    static final int PAGE = 64 << 10;

    private static final int WINDOW = 64 << 20;

    private static final System.Logger LOG = System.getLogger(ScratchFile.class.getName());

    private final Path folder;
    private final List<ByteBuffer> windows = new ArrayList<>();
    private final List<Extent> freePages = new ArrayList<>();
    private @Nullable FileChannel channel;
    private long size;
    private boolean closed;

    ScratchFile(Path folder) {
        this.folder = folder;
    }

    record Extent(long position, ByteBuffer view) {}

    /** Space that was given back is used first, since the system has memory behind it already. */
    synchronized Extent allocatePage() {
        return freePages.isEmpty() ? addPage() : freePages.removeLast();
    }

    synchronized void free(List<Extent> pages) {
        if (!closed) {
            freePages.addAll(pages);
        }
    }

    private Extent addPage() {
        if (size == (long) windows.size() * WINDOW) {
            try {
                windows.add(channel().map(FileChannel.MapMode.READ_WRITE, size, WINDOW));
            } catch (IOException e) {
                throw unusable(e);
            }
        }
        Extent page = new Extent(size, windows.getLast().slice((int) (size % WINDOW), PAGE));
        size += PAGE;
        return page;
    }

    void write(long position, ByteBuffer bytes) {
        try {
            FileChannel open = channel();
            for (long at = position; bytes.hasRemaining(); ) {
                at += open.write(bytes, at);
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    synchronized void close() {
        closed = true;
        windows.clear();
        freePages.clear();
        try (FileChannel open = channel) {
            // Mappings last until they are collected, and would hold the disk space until then.
            if (open != null) {
                open.truncate(0);
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "The scratch file keeps its size until its mappings are collected", e);
        }
    }

    private synchronized FileChannel channel() throws IOException {
        if (closed) {
            throw new IllegalStateException("The job's scratch space is closed");
        }
        if (channel == null) {
            channel = FileChannel.open(
                    Files.createTempFile(folder, "qvd-", ".scratch"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return channel;
    }

    private UncheckedIOException unusable(IOException cause) {
        String message = "The table is too large for the heap, and the scratch folder " + folder + " cannot take it ("
                + cause + "). Free space there, or set Scratch Directory to another folder.";
        return new UncheckedIOException(message, new IOException(message, cause));
    }
}
