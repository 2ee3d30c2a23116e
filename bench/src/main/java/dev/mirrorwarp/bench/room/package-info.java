/** One room in which all see all, on Mirrorwarp and on Colyseus. */
@NullMarked
package dev.mirrorwarp.bench.room;

import org.jspecify.annotations.NullMarked;
