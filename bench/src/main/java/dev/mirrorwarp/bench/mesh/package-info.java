/** Real mirrors for trials to load. */
@NullMarked
package dev.mirrorwarp.bench.mesh;

import org.jspecify.annotations.NullMarked;
