package io.github.nifiqvd.core.format;

import io.github.nifiqvd.core.table.Field;

/**
 * Where a field is in a QVD.
 *
 * @param bias added to a row's bits to give a symbol number; a negative result is NULL
 * @param offset of its symbols, counted from the end of the header
 */
public record FieldHeader(
        Field field, int bitOffset, int bitWidth, int bias, int symbolCount, long offset, long length) {}
