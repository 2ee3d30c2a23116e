/**
 * Internal. The threads that run rooms, and the watchdog that takes a room back from game code which does not return.
 */
@NullMarked
package dev.mirrorwarp.workers;

import org.jspecify.annotations.NullMarked;
