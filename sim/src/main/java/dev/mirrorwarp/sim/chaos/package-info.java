/** Internal. Puts a simulated mesh through random faults, and checks its promises. */
@NullMarked
package dev.mirrorwarp.sim.chaos;

import org.jspecify.annotations.NullMarked;
