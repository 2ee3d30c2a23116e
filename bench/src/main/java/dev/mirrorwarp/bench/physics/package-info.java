/** Car football in the simulator: a mesh beside one server in the best place. */
@NullMarked
package dev.mirrorwarp.bench.physics;

import org.jspecify.annotations.NullMarked;
