/** Whole mirrors at saturation, against a total order that applies the same rules. */
@NullMarked
package dev.mirrorwarp.bench.mirror;

import org.jspecify.annotations.NullMarked;
