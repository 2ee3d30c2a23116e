/** Internal. MicroRaft, on the core's clock, links and disk. */
@NullMarked
package dev.mirrorwarp.core.cluster.raft;

import org.jspecify.annotations.NullMarked;
