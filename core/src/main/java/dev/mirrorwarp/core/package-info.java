/**
 * Internal. The engine. It has no I/O, threads, system clock or unseeded randomness: a driver supplies them to a
 * Mirror.
 */
@NullMarked
package dev.mirrorwarp.core;

import org.jspecify.annotations.NullMarked;
