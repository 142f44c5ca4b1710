package io.github.nifiqvd.core.store;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Somebody else is using the target. Nothing was changed, and a later try may succeed. */
public final class TargetBusyException extends UncheckedIOException {
    private static final long serialVersionUID = 1L;

    TargetBusyException(String message) {
        super(message, new IOException(message));
    }
}
