/** Internal. Checks a simulated mesh against one machine that runs every event once, in stamp order. */
@NullMarked
package dev.mirrorwarp.sim.audit;

import org.jspecify.annotations.NullMarked;
