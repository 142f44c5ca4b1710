package io.github.nifiqvd.core;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Data or settings that no retry can mend. The message is for the flow designer: cause, place and remedy. */
public class QvdException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public QvdException(String message) {
        super(message);
    }

    public QvdException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Formats the same in every locale. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static QvdException of(String format, @Nullable Object... arguments) {
        return new QvdException(String.format(Locale.ROOT, format, arguments));
    }

    /** For bytes that contradict the format. */
    public static QvdException damaged(String format, @Nullable Object... arguments) {
        return of("The QVD is damaged: " + format + ". Restore it from a backup, or store it again.", arguments);
    }
}
