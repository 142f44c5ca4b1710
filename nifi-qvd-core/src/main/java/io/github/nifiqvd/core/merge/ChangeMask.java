package io.github.nifiqvd.core.merge;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.symbol.Symbols;
import io.github.nifiqvd.core.table.RowCursor;
import java.util.Base64;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Qlik Replicate's {@code header__change_mask}: bit N is set if column N of the change table changed. It is
 * little-endian with its trailing zero bytes cut, and reaches us as Base64 or, from a database's text export, as hex.
 */
final class ChangeMask {
    private static final Pattern HEX = Pattern.compile("(?:\\\\x|0x)?((?:\\p{XDigit}{2})*+)");
    private static final Pattern BASE64 =
            Pattern.compile("(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?");

    private final ChangeSet changes;
    private final int column;
    private final Symbols.Reader symbols;
    private final BitSet headers = new BitSet();
    private int lastNumber = RowCursor.NULL;
    private BitSet changed = new BitSet();

    ChangeMask(ChangeSet changes) {
        this.changes = changes;
        column = changes.maskColumn();
        symbols = changes.sheet().symbols(column).reader();
        headers.set(0, changes.sheet().columnCount());
        IntStream.of(changes.dataColumns()).forEach(headers::clear);
    }

    boolean leavesUnchanged(int row, int position) {
        int number = changes.sheet().cells(column).get(row);
        if (number == RowCursor.NULL || changes.operation(row) != Operation.UPDATE) {
            return false;
        }
        if (number != lastNumber) {
            changed = read(symbols.get(number).toString(), row);
            lastNumber = number;
        }
        return !changed.get(position);
    }

    /** A text that reads both ways gives the wrong one away by naming header columns, or ones that do not exist. */
    private BitSet read(String text, int row) {
        int columns = changes.sheet().columnCount();
        Matcher hex = HEX.matcher(text);
        Stream<byte[]> readings = Stream.concat(
                BASE64.matcher(text).matches() ? Stream.of(Base64.getDecoder().decode(text)) : Stream.empty(),
                hex.matches() ? Stream.of(HexFormat.of().parseHex(hex.group(1))) : Stream.empty());
        return readings.map(BitSet::valueOf)
                .filter(bits -> bits.length() <= Math.ceilDiv(columns, Byte.SIZE) * Byte.SIZE)
                .min(Comparator.comparing(bits -> bits.intersects(headers)))
                .orElseThrow(() -> QvdException.of(
                        "the %s in row %,d of the change set is not a mask of its %d columns. Select all of the change"
                                + " table's columns, in their order, and the mask as bytes.",
                        ChangeFormat.Replicate.MASK, row + 1, columns));
    }
}
