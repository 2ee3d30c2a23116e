/**
 * Internal. One mirror, without its I/O. It has no threads, system clock or unseeded randomness: a driver supplies
 * them.
 */
@NullMarked
package dev.mirrorwarp.core.node;

import org.jspecify.annotations.NullMarked;
