/** Internal. Fits MicroRaft to a core without threads, clocks or I/O of its own. None of this is consensus code. */
@NullMarked
package dev.mirrorwarp.core.raft;

import org.jspecify.annotations.NullMarked;
