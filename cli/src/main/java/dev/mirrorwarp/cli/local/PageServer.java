package dev.mirrorwarp.cli.local;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.server.Authenticator;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.MirrorServer;
import java.io.UncheckedIOException;
import java.net.URI;

/**
 * The web server for a local mesh's pages. It has a port of its own, so the pages stay up when a mirror is killed. It is a
 * mirror with no game and no players, because a mirror already serves files and checks hosts and origins.
 */
public final class PageServer implements AutoCloseable {
    private final MirrorServer server;

    /**
     * Starts to serve, on loopback.
     *
     * @param name shown in the log, and to a client that tries to join here
     * @param port 0 for any free one
     * @param hooks the pages, and the handler for other requests
     * @throws UncheckedIOException if the port cannot be opened
     */
    public PageServer(String name, int port, Hooks hooks) {
        server = MirrorServer.builder(Game.builder(name).build())
                .inMemory()
                .name(name)
                .port(port)
                .authenticator(token -> {
                    throw new Authenticator.Denied("this is the " + name + ", and no mirror");
                })
                .hooks(hooks)
                .start();
    }

    public URI url() {
        return server.pageUrl();
    }

    @Override
    public void close() {
        server.close();
    }
}
