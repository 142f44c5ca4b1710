/** Keeps a target's files whole: locks them, and replaces them so that no crash can part rows from their watermark. */
@NullMarked
package io.github.nifiqvd.core.store;

import org.jspecify.annotations.NullMarked;
