package dev.mirrorwarp.server;

import dev.mirrorwarp.api.PlayerId;
import java.util.concurrent.CompletionStage;

/**
 * Finds out whose token a joining client has presented. {@link Jwt} is one.
 *
 * <p>A few threads, none of them the mirror's, call it at once. It has half the {@linkplain
 * MirrorServer.Builder#joinTimeout time to join}. It never sees an empty token or a guest's.
 */
@FunctionalInterface
public interface Authenticator {
    /**
     * Names the player. Names that start with {@code guest:} are kept for guests, and refused.
     *
     * <p>To refuse the token, throw {@link Denied} or fail with it. Any other failure counts as an outage, and the client
     * tries again.
     */
    CompletionStage<PlayerId> authenticate(String token);

    /** The token is not good. The client is told the reason. */
    final class Denied extends RuntimeException {
        public Denied(String reason) {
            super(reason, null, false, false);
        }
    }
}
