package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.Workers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * A zip or gzip file in the making. Deflating takes most of the time of a write, and the JDK's streams for these formats
 * can do it on only one thread. Here each piece is deflated by itself, and together they are one ordinary deflate stream.
 */
final class Packed implements Destination {
    private static final int BUFFER = 16 << 10;
    private static final byte[] EMPTY_LAST_BLOCK = {3, 0};

    private final Envelope envelope;
    private final OutputStream out;
    private final CRC32 crc = new CRC32();
    private long size;
    private long packedSize;

    Packed(Envelope envelope, OutputStream out) throws IOException {
        this.envelope = envelope;
        this.out = out;
        out.write(envelope.opening());
    }

    @Override
    public Workers.Delivery prepare(ByteBuffer piece) throws IOException {
        ByteArrayOutputStream deflated = new ByteArrayOutputStream(piece.limit() / 3);
        // The fastest level also stays within the expansion ratio that the reader allows.
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
            DeflaterOutputStream stream = new DeflaterOutputStream(deflated, deflater, BUFFER, true);
            stream.write(piece.array(), piece.arrayOffset(), piece.limit());
            // Unlike closing, this ends on a whole byte without ending the deflate stream.
            stream.flush();
        } finally {
            deflater.end();
        }
        return () -> {
            size += piece.limit();
            packedSize += deflated.size();
            crc.update(piece);
            deflated.writeTo(out);
        };
    }

    void finish() throws IOException {
        out.write(EMPTY_LAST_BLOCK);
        out.write(envelope.closing((int) crc.getValue(), size, packedSize + EMPTY_LAST_BLOCK.length));
    }
}
