/** A client without its I/O. The Java client and the simulator drive this same code. */
@NullMarked
package dev.mirrorwarp.wire.client;

import org.jspecify.annotations.NullMarked;
