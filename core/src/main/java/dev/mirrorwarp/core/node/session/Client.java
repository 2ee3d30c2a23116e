package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.core.room.Allowance;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import org.jspecify.annotations.Nullable;

/** One connection, from its first message to its last. A driver only hands it back to the mirror. */
public final class Client {
    final ClientSocket socket;

    /** What every message costs. */
    final Allowance rate;

    /** What every message over the rate costs, until the client counts as flooding. */
    final Allowance excess;

    /** Set while it is being authenticated, and from then on. */
    ClientMessage.@Nullable Join join;

    /** Set once it has been welcomed. */
    @Nullable
    Session session;

    /** Set from its authentication until then. */
    @Nullable
    JoinAttempt attempt;

    boolean closed;

    Client(ClientSocket socket) {
        this.socket = socket;
        rate = new Allowance(Long.MIN_VALUE);
        excess = new Allowance(Long.MIN_VALUE);
    }
}
