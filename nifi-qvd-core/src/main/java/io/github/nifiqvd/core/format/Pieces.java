package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.storage.Bytes;
import io.github.nifiqvd.core.storage.Workers;
import io.github.nifiqvd.core.table.RowCursor;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Writes a QVD in pieces, which several threads make at once and then write in turn. */
final class Pieces {
    /** Small enough to stay in the processor's cache until it is written. */
    private static final int PIECE = 1 << 20;

    /** More would only wait for their turn. */
    private static final int MOST_THREADS = 4;

    private final Bytes front;
    private final Supplier<RowPacker> packers;
    private final int rowCount;
    private final int pieceRows;
    private final int frontPieces;
    private final int count;
    private final int capacity;

    /** @param front the header and the symbols */
    Pieces(Bytes front, int rowCount, int rowBytes, Supplier<RowPacker> packers) {
        this.front = front;
        this.packers = packers;
        this.rowCount = rowCount;
        pieceRows = Math.max(RowCursor.BLOCK, PIECE / Math.max(1, rowBytes));
        frontPieces = (int) Math.ceilDiv(front.size(), PIECE);
        count = frontPieces + Math.ceilDiv(rowCount, pieceRows);
        capacity = Math.max(
                (int) Math.min(front.size(), PIECE), Math.min(rowCount, pieceRows + RowCursor.BLOCK) * rowBytes);
    }

    void writeTo(OutputStream out, Workers workers) {
        writeTo(piece -> () -> out.write(piece.array(), piece.arrayOffset(), piece.limit()), workers);
    }

    /** The pieces are on the heap. */
    void writeTo(Destination destination, Workers workers) {
        write(ByteBuffer::allocate, destination, workers);
    }

    void writeTo(FileChannel file, Workers workers) {
        // With a direct buffer, bytes go from file to file without passing through the heap.
        boolean direct = count > 2 * MOST_THREADS && capacity <= 2 * PIECE;
        write(
                direct ? ByteBuffer::allocateDirect : ByteBuffer::allocate,
                piece -> () -> {
                    while (piece.hasRemaining()) {
                        file.write(piece);
                    }
                },
                workers);
    }

    private void write(IntFunction<ByteBuffer> allocator, Destination destination, Workers workers) {
        // Very wide rows make large pieces, of which one is enough on the heap.
        int threads = Math.min(workers.threads(), capacity > 16 * PIECE ? 1 : MOST_THREADS);
        new Workers(threads).inTurn(count, () -> {
            RowPacker packer = packers.get();
            ByteBuffer buffer = allocator.apply(capacity);
            return piece -> destination.prepare(make(piece, packer, buffer));
        });
    }

    private ByteBuffer make(int piece, RowPacker packer, ByteBuffer buffer) {
        buffer.clear();
        if (piece < frontPieces) {
            long start = (long) piece * PIECE;
            front.read(start, buffer.limit((int) Math.min(PIECE, front.size() - start)));
        } else {
            int from = (piece - frontPieces) * pieceRows;
            packer.pack(from, from + Math.min(pieceRows, rowCount - from), buffer);
        }
        return buffer.flip();
    }
}
