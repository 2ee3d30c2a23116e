/** Internal: the UDP socket between mirrors, and the addresses of the peers. */
@NullMarked
package dev.mirrorwarp.server.udp;

import org.jspecify.annotations.NullMarked;
