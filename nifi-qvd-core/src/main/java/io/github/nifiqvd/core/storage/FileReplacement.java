package io.github.nifiqvd.core.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.HexFormat;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces a file in one step: whatever happens, others find the whole old version or the whole new one. */
public final class FileReplacement implements Closeable {
    private static final long SYNC_PAUSE_MILLIS = 10;
    private static final String SUFFIX = ".partial";
    private static final Pattern SIBLING = Pattern.compile("\\.(.+)\\.[0-9a-f]{16}" + Pattern.quote(SUFFIX));
    private static final System.Logger LOG = System.getLogger(FileReplacement.class.getName());

    private final Path target;
    private final Path sibling;
    private final FileChannel channel;

    /** Opens an empty sibling of the target, with the target's permissions. A link is followed, not replaced. */
    public FileReplacement(Path path) throws IOException {
        target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
        String unique = HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
        sibling = target.resolveSibling("." + target.getFileName() + "." + unique + SUFFIX);
        channel = FileChannel.open(sibling, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            if (Files.exists(target)) {
                copyPermissions();
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Deletes what crashes left of replacements for the named files. Nobody may be replacing those now. */
    public static void clearLeftovers(Path folder, Predicate<String> targetName) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, ".*" + SUFFIX)) {
            for (Path file : files) {
                Matcher name = SIBLING.matcher(file.getFileName().toString());
                if (name.matches() && targetName.test(name.group(1))) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    /** Takes the new content. It must be left open. */
    public FileChannel channel() {
        return channel;
    }

    /** Has a second thread, which mostly waits, send the content to disk as it comes, so that little is left to sync. */
    public void syncDuring(Runnable writing) {
        CountDownLatch written = new CountDownLatch(1);
        new Workers(2).forEach(2, part -> {
            try {
                if (part == 0) {
                    writing.run();
                }
                while (part == 1 && !written.await(SYNC_PAUSE_MILLIS, TimeUnit.MILLISECONDS)) {
                    channel.force(false);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            } finally {
                written.countDown();
            }
        });
    }

    /** Puts the new content on disk, so that only the rename is left for {@link #commit()}. */
    public void sync() throws IOException {
        if (channel.isOpen()) {
            channel.force(true);
            channel.close();
        }
    }

    public void commit() throws IOException {
        sync();
        Files.move(sibling, target, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(Objects.requireNonNull(target.getParent()))) {
            folder.force(true);
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "Windows and some network folders cannot sync a folder", e);
        }
    }

    /** Discards the new content unless it was committed. */
    @Override
    public void close() throws IOException {
        channel.close();
        Files.deleteIfExists(sibling);
    }

    private void copyPermissions() throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(sibling, PosixFileAttributeView.class);
        AclFileAttributeView acl = Files.getFileAttributeView(target, AclFileAttributeView.class);
        if (posix != null) {
            PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
            if (!posix.readAttributes().permissions().equals(old.permissions())) {
                posix.setPermissions(old.permissions());
            }
            try {
                posix.setGroup(old.group());
                posix.setOwner(old.owner());
            } catch (FileSystemException e) {
                LOG.log(System.Logger.Level.DEBUG, "Only a privileged account can give a file away", e);
            }
        } else if (acl != null) {
            Files.getFileAttributeView(sibling, AclFileAttributeView.class).setAcl(acl.getAcl());
        }
    }
}
