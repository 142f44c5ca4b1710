/**
 * Parquet as a source and a sink of tables. parquet-java supplies the format's structures and its rarer encodings. Its
 * file reader and writer are not used, because they need Hadoop and hold whole row groups on the heap.
 */
@NullMarked
package io.github.nifiqvd.core.parquet;

import org.jspecify.annotations.NullMarked;
