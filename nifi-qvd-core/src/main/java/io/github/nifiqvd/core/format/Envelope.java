package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.LittleEndian;
import java.util.HexFormat;

/** What an archive has before and after its deflate stream. */
interface Envelope {
    byte[] opening();

    byte[] closing(int crc, long size, long packedSize);

    /** As in RFC 1952, with neither a name nor a time. */
    record Gzip() implements Envelope {
        @Override
        public byte[] opening() {
            return HexFormat.of().parseHex("1f8b08000000000000ff");
        }

        @Override
        public byte[] closing(int crc, long size, long packedSize) {
            byte[] trailer = new byte[2 * Integer.BYTES];
            LittleEndian.putInt(trailer, 0, crc);
            LittleEndian.putInt(trailer, Integer.BYTES, (int) size);
            return trailer;
        }
    }
}
