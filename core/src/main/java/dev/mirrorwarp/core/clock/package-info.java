/** Internal. Mesh time. Clocks affect fairness and delay, never safety. */
@NullMarked
package dev.mirrorwarp.core.clock;

import org.jspecify.annotations.NullMarked;
