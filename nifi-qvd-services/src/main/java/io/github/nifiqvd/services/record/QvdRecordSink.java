package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.format.QvdWriter;
import io.github.nifiqvd.core.storage.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.WriteResult;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.RecordSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as QVDs. A QVD starts with what only its last row can tell, so nothing is emitted until a set is
 * finished or, for records that are written outside a set, until the next flush or close.
 */
public final class QvdRecordSink implements RecordSetWriter {
    public static final String MIME_TYPE = "application/vnd.qlik.qvd";

    private final @Nullable RecordSchema schema;
    private final OutputStream out;
    private final QvdOutput output;
    private @Nullable Batch batch;

    /** After the scratch file or the heap has failed, the rows so far may be torn and must never be emitted. */
    private @Nullable Throwable broken;

    private boolean hasRows;
    private boolean inSet;
    private boolean closed;
    private int recordCount;

    /** The rows of one QVD. */
    private record Batch(RecordTable table, QvdOutput.Label label, Scratch scratch) {}

    /** @param schema null to take the first record's */
    public QvdRecordSink(@Nullable RecordSchema schema, OutputStream out, QvdOutput output) {
        this.schema = schema;
        this.out = out;
        this.output = output;
    }

    @Override
    public void beginRecordSet() {
        if (inSet) {
            throw new IllegalStateException("A record set has already begun");
        }
        inSet = true;
    }

    @Override
    public WriteResult write(Record record) throws IOException {
        return result(add(record));
    }

    @Override
    public WriteResult write(RecordSet records) throws IOException {
        beginRecordSet();
        for (Record record = records.next(); record != null; record = records.next()) {
            add(record);
        }
        return finishRecordSet();
    }

    private Batch add(Record record) throws IOException {
        try {
            requireIntact();
            Batch current = batch != null ? batch : begin(record.getSchema());
            current.table().add(record);
            recordCount++;
            hasRows = true;
            return current;
        } catch (QvdException e) {
            throw checked(e);
        } catch (UncheckedIOException e) {
            broken = e;
            throw checked(e);
        } catch (Error e) {
            broken = e;
            throw e;
        }
    }

    private void requireIntact() throws IOException {
        if (broken != null) {
            throw new IOException(
                    "The QVD cannot be completed after an earlier failure: " + broken.getMessage(), broken);
        }
    }

    private Batch begin(RecordSchema otherwise) {
        Scratch scratch = new Scratch(output.scratchFolder());
        RecordTable table = new RecordTable(
                schema != null ? schema : otherwise, output.pinned(), output.names(), output.values(), scratch);
        Batch begun = new Batch(table, output.labels().get(), scratch);
        batch = begun;
        return begun;
    }

    @Override
    public WriteResult finishRecordSet() throws IOException {
        if (!inSet) {
            throw new IllegalStateException("No record set has begun");
        }
        inSet = false;
        return emit();
    }

    private WriteResult emit() throws IOException {
        try {
            requireIntact();
            Batch done = batch != null ? batch : begin(new SimpleRecordSchema(List.of()));
            QvdWriter.write(
                    done.table().finish(done.label().table(), output.workers()),
                    output.archive(),
                    done.label().entryName(),
                    out,
                    done.scratch(),
                    output.workers());
            return result(done);
        } catch (QvdException | UncheckedIOException e) {
            throw checked(e);
        } finally {
            discard();
        }
    }

    private WriteResult result(Batch of) {
        return WriteResult.of(recordCount, of.label().attributes());
    }

    private static IOException checked(RuntimeException e) {
        return e.getCause() instanceof IOException cause && e instanceof UncheckedIOException
                ? cause
                : new IOException(e.getMessage(), e);
    }

    private void discard() {
        if (batch != null) {
            batch.scratch().close();
        }
        batch = null;
        broken = null;
        hasRows = false;
    }

    @Override
    public void flush() throws IOException {
        if (closed) {
            return;
        }
        if (hasRows && !inSet) {
            emit();
        }
        out.flush();
    }

    /** An unfinished set is dropped: part of a table must never look like the whole. */
    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try (out) {
            if (hasRows && !inSet) {
                emit();
            }
        } finally {
            discard();
        }
    }

    @Override
    public String getMimeType() {
        return switch (output.archive()) {
            case NONE -> MIME_TYPE;
            case ZIP -> "application/zip";
            case GZIP -> "application/gzip";
        };
    }
}
