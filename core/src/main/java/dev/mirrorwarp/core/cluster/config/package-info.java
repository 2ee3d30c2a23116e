/** Internal. What the mesh has decided about itself, as Raft stores it. */
@NullMarked
package dev.mirrorwarp.core.cluster.config;

import org.jspecify.annotations.NullMarked;
