package io.github.nifiqvd.core.fuzz;

import static io.github.nifiqvd.core.Tables.dual;

import io.github.nifiqvd.core.Tables;
import io.github.nifiqvd.core.symbol.Symbol;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/** A byte for the field's type, one for the count of symbols, and then the symbols, under a sound header. */
final class SymbolsTarget extends FuzzTarget {

    @Override
    List<byte[]> seeds() {
        return List.of(
                seed(1, 2.5, "é", ""),
                seed(dual(46210, "7 Jul 2026"), dual(46210.75, "2026-07-07 18:00:00.000001")),
                seed(dual(-1231.1, "($1,231.10)"), dual(0.1, "0.10000000000000000001"), dual(1.5e-5, "1.5E-05")),
                seed(dual(0.5, "12:00:00.000001"), 1));
    }

    private static byte[] seed(Object... cells) {
        ByteArrayOutputStream seed = new ByteArrayOutputStream();
        seed.write(0);
        seed.write(cells.length);
        for (Object cell : cells) {
            Symbol symbol = Tables.symbol(cell);
            seed.write(symbol.bytes(), 0, symbol.length());
        }
        return seed.toByteArray();
    }

    @Override
    void parse(byte[] input) {
        if (input.length >= 2) {
            byte[] rows = new byte[input[1] & 15];
            for (byte row = 0; row < rows.length; row++) {
                rows[row] = row;
            }
            byte[] symbols = Arrays.copyOfRange(input, 2, input.length);
            Qvds.exercise(Qvds.of(
                    List.of(Qvds.field("F", Qvds.type(input[0]), 0, 8, 0, rows.length, 0, symbols.length)),
                    symbols,
                    1,
                    rows));
        }
    }
}
