/** Times each job beside its peer, through the interfaces that NiFi calls, and checks what both produce. */
@NullMarked
package io.github.nifiqvd.benchmark;

import org.jspecify.annotations.NullMarked;
