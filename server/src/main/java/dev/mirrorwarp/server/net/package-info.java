/** Internal: the socket code that the UDP port, the gateway and the admin port share. */
@NullMarked
package dev.mirrorwarp.server.net;

import org.jspecify.annotations.NullMarked;
