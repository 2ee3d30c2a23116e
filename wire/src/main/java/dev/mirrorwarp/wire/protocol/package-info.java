/**
 * Internal, but for {@code Farewell}, {@code Refusal} and {@code ClientMessage.Mode}. The messages between a client and
 * its home. Each is one binary WebSocket message.
 */
@NullMarked
package dev.mirrorwarp.wire.protocol;

import org.jspecify.annotations.NullMarked;
