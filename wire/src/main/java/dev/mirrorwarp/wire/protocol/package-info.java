/**
 * Internal, but for {@code Farewell} and {@code Refusal}. The messages between a client and its home. Each is one
 * binary WebSocket message.
 */
@NullMarked
package dev.mirrorwarp.wire.protocol;

import org.jspecify.annotations.NullMarked;
