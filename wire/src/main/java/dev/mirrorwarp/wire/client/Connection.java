package dev.mirrorwarp.wire.client;

import dev.mirrorwarp.wire.Bytes;

/**
 * A driver's end of one connection to a mirror. None of these may call back into the player before it returns.
 *
 * @hidden internal
 */
public interface Connection {
    /** Makes connections. */
    interface Dialer {
        /** Begins to connect. The driver later tells the {@link Player} that the connection has opened, or closed. */
        Connection dial(String address);
    }

    void send(Bytes message);

    /** Closes the connection once the messages so far are on their way, or stops trying to make it. */
    void close();
}
