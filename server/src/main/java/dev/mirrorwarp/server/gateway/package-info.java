/** Internal: the port for players, with its WebSockets, static files, TLS and connection limits. */
@NullMarked
package dev.mirrorwarp.server.gateway;

import org.jspecify.annotations.NullMarked;
