package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.value.Digits;
import io.github.nifiqvd.core.value.FieldWriter;
import io.github.nifiqvd.core.value.Moment;
import io.github.nifiqvd.core.value.ValueType;
import io.github.nifiqvd.core.value.WallClock;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.type.ChoiceDataType;
import org.apache.nifi.serialization.record.type.RecordDataType;
import org.jspecify.annotations.Nullable;

/** A record field that is not itself a record, however deep it lies: one field of the QVD. */
final class LeafField {
    private static final int DEEPEST = 32;

    private final RecordField[] path;
    private final DataType type;
    private final ValueType valueType;
    private final boolean pinned;

    /** Values of the class that last needed nothing done to them are let through without the tests. */
    private @Nullable Class<?> plainClass;

    private LeafField(List<RecordField> path, boolean pinned) {
        this.path = path.toArray(RecordField[]::new);
        this.pinned = pinned;
        type = path.getLast().getDataType();
        valueType = RecordTypes.valueType(type);
    }

    /** @param pinned whether the user chose the schema, so that values must take its types */
    static List<LeafField> of(RecordSchema schema, boolean pinned) {
        List<LeafField> leaves = new ArrayList<>();
        collect(schema, new ArrayList<>(), pinned, leaves);
        return leaves;
    }

    private static void collect(RecordSchema schema, List<RecordField> path, boolean pinned, List<LeafField> leaves) {
        if (path.size() > DEEPEST) {
            throw new QvdException("Field '" + path.getFirst().getFieldName() + "' nests records without end, "
                    + "which a QVD cannot hold. Leave it out, or give the writer a schema of fixed depth.");
        }
        for (RecordField field : schema.getFields()) {
            path.add(field);
            if (field.getDataType() instanceof RecordDataType nested && nested.getChildSchema() != null) {
                collect(nested.getChildSchema(), path, pinned, leaves);
            } else {
                leaves.add(new LeafField(path, pinned));
            }
            path.removeLast();
        }
    }

    String name() {
        return Stream.of(path).map(RecordField::getFieldName).collect(Collectors.joining("."));
    }

    ValueType valueType() {
        return valueType;
    }

    /** Null for a nested field. */
    @Nullable
    RecordField topField() {
        return path.length == 1 ? path[0] : null;
    }

    @Nullable
    Object read(Record record, FieldWriter field) {
        Object value = record.getValue(path[0]);
        for (int depth = 1; depth < path.length && value != null; depth++) {
            value = switch (value) {
                case Record parent -> parent.getValue(path[depth]);
                case Map<?, ?> parent -> parent.get(path[depth].getFieldName());
                default ->
                    throw field.refusal("lies in '" + path[depth - 1].getFieldName()
                            + "', which is no record in this row. Make the rows alike, for example with UpdateRecord.");
            };
        }
        return value;
    }

    /** The value as the table is to take it. */
    @SuppressWarnings("JavaUtilDate")
    @Nullable
    Object storable(@Nullable Object value, FieldWriter field) {
        if (value instanceof Timestamp time && !WallClock.covers(time.getTime())) {
            return adapt(SqlTimes.convert(time, LocalDateTime.class), field);
        }
        return value == null || value.getClass() == plainClass ? value : adapt(value, field);
    }

    private @Nullable Object adapt(Object value, FieldWriter field) {
        if (value instanceof Object[] array) {
            return unbox(array);
        } else if (value instanceof Record) {
            throw field.refusal("is a record, which its schema type " + type
                    + " does not describe. Give the writer a schema in which the field is one kind of record.");
        }
        boolean mistyped = value instanceof String
                ? valueType != ValueType.STRING
                : valueType.isTemporal() && value instanceof Number;
        if (!pinned && !mistyped) {
            plainClass = value.getClass();
            return value;
        }
        Object typed = toDeclaredType(value);
        if (typed == null && pinned && !"".equals(value)) {
            throw field.refusal(RecordTypes.misfit(value.toString(), type));
        }
        return typed != null || pinned ? typed : value;
    }

    /** Any other array is left for the table to refuse. */
    private Object unbox(Object[] array) {
        if (!(array instanceof Byte[] || RecordTypes.isBytes(type))) {
            return array;
        }
        byte[] bytes = new byte[array.length];
        for (int i = 0; i < bytes.length; i++) {
            if (!(array[i] instanceof Byte element)) {
                return array;
            }
            bytes[i] = element;
        }
        return bytes;
    }

    /** Null if that would change the value. Classes that only drivers make are left as they are. */
    private @Nullable Object toDeclaredType(Object value) {
        boolean temporal = value instanceof Date
                || value instanceof LocalDate
                || value instanceof LocalTime
                || value instanceof LocalDateTime;
        if (type instanceof ChoiceDataType
                || RecordTypes.isBytes(type)
                || !(temporal || value instanceof Number || value instanceof String || value instanceof Boolean)) {
            return value;
        }
        if (valueType.isTemporal()) {
            return toTemporal(value);
        }
        if (temporal) {
            boolean time = value instanceof java.sql.Time || value instanceof LocalTime;
            boolean date = value instanceof java.sql.Date || value instanceof LocalDate;
            ValueType own = time ? ValueType.TIME : date ? ValueType.DATE : ValueType.TIMESTAMP;
            return type.getFieldType() == RecordFieldType.STRING
                    ? SqlTimes.toMoment(value, own).toIso(own)
                    : null;
        }
        boolean floating = value instanceof Double || value instanceof Float;
        String text = value instanceof BigDecimal decimal
                ? decimal.toPlainString()
                : floating ? Digits.shortest(Double.parseDouble(value.toString())) : value.toString();
        return RecordTypes.fromText(text, type);
    }

    /** A number is epoch milliseconds, as everywhere in NiFi. */
    private @Nullable Object toTemporal(Object value) {
        Moment moment = value instanceof String text
                ? Moment.parseIso(text)
                : value instanceof Boolean ? null : SqlTimes.toMoment(value, valueType);
        if (moment == null) {
            return null;
        }
        LocalDateTime time = moment.toLocalDateTime();
        return switch (valueType) {
            case DATE -> moment.nanoOfDay() == 0 ? time.toLocalDate() : null;
            case TIME -> moment.epochDay() == Moment.SERIAL_ZERO ? time.toLocalTime() : null;
            default -> time;
        };
    }
}
