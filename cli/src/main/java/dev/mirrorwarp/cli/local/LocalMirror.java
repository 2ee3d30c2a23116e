package dev.mirrorwarp.cli.local;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.MirrorServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One mirror of a local mesh. Its ports, disk and monitor stay the same when its server is restarted. */
final class LocalMirror {
    final MirrorMonitor monitor = new MirrorMonitor();
    volatile boolean cutOff;

    private final String name;
    private final String secret;
    private InetSocketAddress players = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private InetSocketAddress peers = players;
    private Optional<InetSocketAddress> admin = Optional.empty();
    private volatile @Nullable MirrorServer server;

    LocalMirror(String name, String secret) {
        this.name = name;
        this.secret = secret;
    }

    /** Opens a new server's ports: free ones at first, and the same ones ever after. */
    MirrorServer bind(LocalMesh.Setup setup, Settings settings, Path world) {
        monitor.forgetCounters();
        Hooks hooks = new Hooks().listener(monitor).settings(settings);
        MirrorServer.Builder builder = MirrorServer.builder(setup.game())
                .name(name)
                .listen(players)
                .meshListen(peers)
                .meshSecret(secret)
                .dataDirectory(world.resolve(name))
                .hooks(hooks);
        setup.pages().accept(builder, hooks);
        admin.ifPresent(builder::adminListen);
        MirrorServer bound = builder.bind();
        admin = bound.adminAddress();
        players = bound.address();
        peers = bound.member().address();
        server = bound;
        return bound;
    }

    /** The latest server, which may have stopped. */
    MirrorServer server() {
        return requireNonNull(server);
    }

    boolean isDown() {
        return server == null || server().stopped().toCompletableFuture().isDone();
    }

    void kill() {
        if (server != null) {
            server().kill();
        }
    }

    /** One word or two, for the panel. */
    String state() {
        return isDown() ? "down" : cutOff ? "cut off" : monitor.state();
    }
}
