package io.github.nifiqvd.core.table;

import io.github.nifiqvd.core.symbol.Symbols;

/** A field and its values, which the table's rows refer to by number. */
public record Column(Field field, Symbols symbols) {}
