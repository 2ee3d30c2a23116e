/** Many small rooms on a fixed step, on Mirrorwarp and on Colyseus. */
@NullMarked
package dev.mirrorwarp.bench.smallrooms;

import org.jspecify.annotations.NullMarked;
