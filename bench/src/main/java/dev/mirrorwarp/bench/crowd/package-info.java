/** One crowded room on a mesh of three. */
@NullMarked
package dev.mirrorwarp.bench.crowd;

import org.jspecify.annotations.NullMarked;
