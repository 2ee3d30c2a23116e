/** The API for embedding a mirror, which runs on real sockets. The packages below this one are internal. */
@NullMarked
package dev.mirrorwarp.server;

import org.jspecify.annotations.NullMarked;
