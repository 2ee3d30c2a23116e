/** Starts Aeron and JGroups on loopback, for the studies that compare with them. */
@NullMarked
package dev.mirrorwarp.bench.peers;

import org.jspecify.annotations.NullMarked;
