/** A mirror on real sockets. */
@NullMarked
package dev.mirrorwarp.server;

import org.jspecify.annotations.NullMarked;
