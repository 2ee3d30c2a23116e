/** The Java client: plays in a room over WebSocket, at whichever mirror is nearest and alive. */
@NullMarked
package dev.mirrorwarp.client;

import org.jspecify.annotations.NullMarked;
