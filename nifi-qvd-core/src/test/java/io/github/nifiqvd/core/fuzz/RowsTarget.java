package io.github.nifiqvd.core.fuzz;

import java.util.Arrays;
import java.util.List;

/** A byte for the row's size, the bit offset, width and bias of two fields, and then the rows. */
final class RowsTarget extends FuzzTarget {

    private static final int LAYOUT_BYTES = 7;
    private static final byte[] TWO_FIELDS_OF_THREE = {4, 'a', 0, 4, 'b', 0, 4, 'c', 0, 4, 'x', 0, 4, 'y', 0, 4, 'z', 0
    };

    @Override
    List<byte[]> seeds() {
        return List.of(
                new byte[] {1, 0, 2, 0, 2, 6, -2, 0, 9, 14},
                new byte[] {9, 60, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0});
    }

    @Override
    void parse(byte[] input) {
        if (input.length >= LAYOUT_BYTES) {
            int rowBytes = Math.max(1, input[0]);
            byte[] rows =
                    Arrays.copyOfRange(input, LAYOUT_BYTES, input.length - (input.length - LAYOUT_BYTES) % rowBytes);
            List<String> fields = List.of(
                    Qvds.field("a", "", input[1], input[2], input[3], 3, 0, 9),
                    Qvds.field("b", "", input[4], input[5], input[6], 3, 9, 9));
            Qvds.exercise(Qvds.of(fields, TWO_FIELDS_OF_THREE, rowBytes, rows));
        }
    }
}
