package io.github.nifiqvd.core.merge;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which fields of a change log say what happened, and in what order. */
public sealed interface ChangeFormat {
    String operationField();

    @Nullable
    String sequenceField();

    /** Whether a field describes the change rather than the row, and so is not stored. */
    boolean isBookkeeping(String field);

    /** Qlik Replicate's {@code __ct} tables. */
    record Replicate() implements ChangeFormat {
        static final String MASK = "header__change_mask";
        static final String LONG_OPERATION = "header__operation";

        @Override
        public String operationField() {
            return "header__change_oper";
        }

        @Override
        public String sequenceField() {
            return "header__change_seq";
        }

        @Override
        public boolean isBookkeeping(String field) {
            return field.toLowerCase(Locale.ROOT).startsWith("header__");
        }
    }

    /** Debezium's flattened events, which come in order unless a field gives one. */
    record Debezium(@Nullable String sequenceField) implements ChangeFormat {
        static final String DELETED = "__deleted";
        private static final Pattern ADDED_FIELD = Pattern.compile(
                "(?i)__(?:op|deleted|name|db|schema|table|snapshot|lsn|scn|txId|file|pos|row|ts_[mun]s|source_.+|transaction_.+)");

        @Override
        public String operationField() {
            return "__op";
        }

        @Override
        public boolean isBookkeeping(String field) {
            return ADDED_FIELD.matcher(field).matches();
        }
    }

    /** Any log with an operation of I, U or D. */
    record Named(String operationField, @Nullable String sequenceField) implements ChangeFormat {
        @Override
        public boolean isBookkeeping(String field) {
            return field.equalsIgnoreCase(operationField) || field.equalsIgnoreCase(sequenceField);
        }
    }
}
