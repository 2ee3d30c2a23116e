package dev.mirrorwarp.client;

import dev.mirrorwarp.wire.protocol.Farewell;
import java.io.IOException;

/** A client did not get into its room. */
public final class JoinException extends IOException {
    private final Farewell reason;

    JoinException(Farewell reason, String detail) {
        super(detail.isEmpty() ? reason.name() : reason + ": " + detail);
        this.reason = reason;
    }

    /** What the home said, or {@link Farewell#UNAVAILABLE} if no mirror took the client in time. */
    public Farewell reason() {
        return reason;
    }
}
