package io.github.nifiqvd.services.record;

import io.github.nifiqvd.core.symbol.Symbol;
import io.github.nifiqvd.core.table.Column;
import io.github.nifiqvd.core.value.FieldDecoder;
import io.github.nifiqvd.core.value.Moment;
import io.github.nifiqvd.core.value.ValueType;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.type.ChoiceDataType;
import org.jspecify.annotations.Nullable;

/** Turns one field's symbols into the objects of a record type: the field's own, or that of a pinned schema. */
final class SymbolValues {
    private final FieldDecoder decoder;
    private final SqlTimes times = new SqlTimes();
    private final DataType type;

    /** The type to decode straight into, or null if each value must be tested against the pinned one. */
    private final @Nullable ValueType direct;

    SymbolValues(Column column, FieldDecoder decoder, @Nullable DataType pinned, boolean millisOnly) {
        this.decoder = decoder;
        DataType own = RecordTypes.of(decoder.fieldType());
        DataType text = RecordFieldType.STRING.getDataType();
        type = pinned != null ? pinned : isRepresentable(column, millisOnly) ? own : text;
        ValueType wanted = RecordTypes.valueType(type);
        boolean widens = decoder.type() == ValueType.INT
                && (type.getFieldType() == RecordFieldType.LONG || type.getFieldType() == RecordFieldType.DOUBLE);
        direct = type.equals(own) || type.equals(text) || widens ? wanted : null;
    }

    /** ISO text is better than a time that the JVM's zone would shift, or a processor would cut. */
    private boolean isRepresentable(Column column, boolean millisOnly) {
        if (!decoder.type().isTemporal() || (!millisOnly && times.surelyHoldsAll(decoder))) {
            return true;
        }
        return column.symbols().allMatch(symbol -> decoder.isNull(symbol) || isRepresentable(symbol, millisOnly));
    }

    private boolean isRepresentable(Symbol symbol, boolean millisOnly) {
        boolean holds = (decoder.type() != ValueType.TIME && times.surelyHolds(symbol.number()))
                || times.of(decoder.moment(symbol), decoder.type()) != null;
        return holds && (!millisOnly || decoder.moment(symbol).isWholeMillis());
    }

    DataType type() {
        return type;
    }

    /** An empty text is NULL under any type that is not text, whether or not this file has numbers beside it. */
    boolean isNull(Symbol symbol) {
        return decoder.isNull(symbol)
                || (direct == null && !symbol.hasNumber() && symbol.textLength() == 0 && convert(symbol, type) == null);
    }

    /** Null if the type cannot hold the value. */
    @Nullable
    Object convert(Symbol symbol) {
        if (direct == null) {
            return convert(symbol, type);
        }
        return switch (direct) {
            case STRING -> decoder.text(symbol);
            case INT -> (int) decoder.longValue(symbol);
            case LONG -> decoder.longValue(symbol);
            case DOUBLE -> decoder.doubleValue(symbol);
            case DECIMAL -> decoder.decimal(symbol);
            case DATE, TIME, TIMESTAMP -> times.of(decoder.moment(symbol), direct);
        };
    }

    private @Nullable Object convert(Symbol symbol, DataType target) {
        if (target instanceof ChoiceDataType choice) {
            // Every value fits a string, so that is tried last.
            Object text = null;
            for (DataType option : choice.getPossibleSubTypes()) {
                Object value = convert(symbol, option);
                if (option.getFieldType() == RecordFieldType.STRING) {
                    text = value;
                } else if (value != null) {
                    return value;
                }
            }
            return text;
        }
        ValueType wanted = RecordTypes.valueType(target);
        if (wanted.isTemporal()) {
            Moment moment = decoder.asMoment(symbol, wanted == ValueType.TIME);
            return moment == null ? null : times.of(moment, wanted);
        }
        Object number = wanted == ValueType.STRING ? null : RecordTypes.fromNumber(decoder.asNumber(symbol), target);
        return number != null ? number : RecordTypes.fromText(decoder.text(symbol), target);
    }

    String misfit(Symbol symbol) {
        return RecordTypes.misfit(decoder.text(symbol), type);
    }
}
