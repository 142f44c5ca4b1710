package io.github.nifiqvd.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nifiqvd.core.QvdException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDateTime;
import java.util.zip.Deflater;

/** A zip file of one entry whose sizes follow its data, with the records of PKWARE's APPNOTE, section 4.3. */
final class ZipEnvelope implements Envelope {
    private static final int LOCAL_HEADER = 0x04034b50;
    private static final int DATA_DESCRIPTOR = 0x08074b50;
    private static final int DIRECTORY_HEADER = 0x02014b50;
    private static final int ZIP64_END = 0x06064b50;
    private static final int ZIP64_END_LOCATOR = 0x07064b50;
    private static final int END = 0x06054b50;

    private static final short VERSION = 20;
    private static final short ZIP64_VERSION = 45;
    private static final short SIZES_FOLLOW_AND_NAME_IS_UTF8 = 1 << 3 | 1 << 11;
    private static final short ZIP64_FIELD = 1;
    private static final short ZIP64_FIELD_DATA = 2 * Long.BYTES;
    private static final long ZIP64_END_DATA = 44;
    private static final int ROOM_BESIDE_NAME = 256;

    /** The largest number in 32 bits, which also means that the real one is in a Zip64 record. */
    private static final long SEE_ZIP64 = 0xFFFFFFFFL;

    private final byte[] name;
    private final int dosTime;

    ZipEnvelope(String entryName, LocalDateTime time) {
        name = withoutFolders(entryName).getBytes(UTF_8);
        if (name.length > Character.MAX_VALUE) {
            throw QvdException.of(
                    "The name for the zip file's entry is longer than the limit of %,d bytes. Shorten the filename.",
                    (int) Character.MAX_VALUE);
        }
        int date = Math.max(0, time.getYear() - 1980) << 9 | time.getMonthValue() << 5 | time.getDayOfMonth();
        dosTime = date << 16 | time.getHour() << 11 | time.getMinute() << 5 | time.getSecond() / 2;
    }

    @Override
    public byte[] opening() {
        ByteBuffer out = newBuffer().putInt(LOCAL_HEADER).putShort(VERSION);
        putEntry(out, 0, 0, 0, 0);
        return written(out.put(name));
    }

    @Override
    public byte[] closing(int crc, long size, long packedSize) {
        ByteBuffer out = newBuffer().putInt(DATA_DESCRIPTOR).putInt(crc);
        if (Math.max(size, packedSize) > SEE_ZIP64) {
            out.putLong(packedSize).putLong(size);
        } else {
            out.putInt((int) packedSize).putInt((int) size);
        }
        long start = opening().length + packedSize;
        long directory = start + out.position();
        boolean zip64 = Math.max(size, directory) >= SEE_ZIP64;
        putDirectory(out, crc, size, packedSize, zip64);
        long directoryEnd = start + out.position();
        if (zip64) {
            putZip64End(out, directory, directoryEnd);
        }
        // Disk 0, one entry, and no comment.
        out.putInt(END).putInt(0).putShort((short) 1).putShort((short) 1);
        out.putInt((int) (directoryEnd - directory)).putInt((int) Math.min(directory, SEE_ZIP64));
        return written(out.putShort((short) 0));
    }

    private void putDirectory(ByteBuffer out, int crc, long size, long packedSize, boolean zip64) {
        short version = zip64 ? ZIP64_VERSION : VERSION;
        out.putInt(DIRECTORY_HEADER).putShort(version).putShort(version);
        if (zip64) {
            putEntry(out, crc, SEE_ZIP64, SEE_ZIP64, 2 * Short.BYTES + ZIP64_FIELD_DATA);
        } else {
            putEntry(out, crc, size, packedSize, 0);
        }
        // No comment, disk 0, no attributes, and the entry at the file's start.
        out.putShort((short) 0).putInt(0).putLong(0).put(name);
        if (zip64) {
            out.putShort(ZIP64_FIELD).putShort(ZIP64_FIELD_DATA).putLong(size).putLong(packedSize);
        }
    }

    /** The part that the local header and the directory have in common. */
    private void putEntry(ByteBuffer out, int crc, long size, long packedSize, int extraLength) {
        out.putShort(SIZES_FOLLOW_AND_NAME_IS_UTF8)
                .putShort((short) Deflater.DEFLATED)
                .putInt(dosTime);
        out.putInt(crc).putInt((int) packedSize).putInt((int) size);
        out.putShort((short) name.length).putShort((short) extraLength);
    }

    private static void putZip64End(ByteBuffer out, long directory, long directoryEnd) {
        out.putInt(ZIP64_END).putLong(ZIP64_END_DATA).putShort(ZIP64_VERSION).putShort(ZIP64_VERSION);
        // Disk 0 of one disk, and one entry.
        out.putLong(0).putLong(1).putLong(1).putLong(directoryEnd - directory).putLong(directory);
        out.putInt(ZIP64_END_LOCATOR).putInt(0).putLong(directoryEnd).putInt(1);
    }

    private ByteBuffer newBuffer() {
        return ByteBuffer.allocate(ROOM_BESIDE_NAME + name.length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] written(ByteBuffer out) {
        byte[] bytes = new byte[out.position()];
        out.get(0, bytes);
        return bytes;
    }

    /** An entry's name must not lead out of the folder that it is unpacked in. */
    private static String withoutFolders(String name) {
        String last = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1)
                .replaceAll("[\\p{Cntrl}:]", "_");
        return last.matches("[. ]*") ? "table.qvd" : last;
    }
}
