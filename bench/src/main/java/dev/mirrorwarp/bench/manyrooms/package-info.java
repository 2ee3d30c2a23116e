/** What rooms gain from a second thread, and what a million of them cost while they sleep. */
@NullMarked
package dev.mirrorwarp.bench.manyrooms;

import org.jspecify.annotations.NullMarked;
