/** Works out what a change set does to stored tables. It touches no file. */
@NullMarked
package io.github.nifiqvd.core.merge;

import org.jspecify.annotations.NullMarked;
