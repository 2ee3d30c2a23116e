package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A client on its way into a room. One that named none may be tried in several. */
final class JoinAttempt {
    final Client client;
    final ClientMessage.Join request;
    final PlayerId player;

    /** What it should present next time, or nothing if that is as before. */
    final String token;

    /** The rooms that the home picked, and that turned it away. */
    final Set<String> tried = new HashSet<>();

    /** Its session in the room that is being tried. */
    @Nullable
    Session session;

    JoinAttempt(Client client, ClientMessage.Join request, PlayerId player, String token) {
        this.client = client;
        this.request = request;
        this.player = player;
        this.token = token;
    }

    boolean namesNoRoom() {
        return request.room().isEmpty();
    }
}
