/** Tests a game on a simulated mesh. Start at {@link dev.mirrorwarp.sim.kit.TestMesh}. */
@NullMarked
package dev.mirrorwarp.sim.kit;

import org.jspecify.annotations.NullMarked;
