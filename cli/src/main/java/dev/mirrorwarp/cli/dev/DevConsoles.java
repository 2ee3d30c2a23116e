package dev.mirrorwarp.cli.dev;

import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.server.MirrorServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** Gives each mirror of {@code dev} a console, behind a token that lasts as long as the command. */
final class DevConsoles {
    private final String token = UUID.randomUUID().toString();

    LocalMesh.Setup addTo(LocalMesh.Setup setup) {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        return new LocalMesh.Setup(
                setup.game(),
                setup.pages()
                        .andThen((server, hooks) -> server.adminListen(anyPort).adminToken(token)),
                setup.onStart());
    }

    /** They sign in, so no page of another origin may read them. */
    List<URI> linksTo(LocalMesh mesh) {
        return IntStream.range(0, LocalMesh.NAMES.size())
                .mapToObj(mesh::server)
                .map(this::linkTo)
                .toList();
    }

    private URI linkTo(MirrorServer server) {
        int port = server.adminAddress().orElseThrow().getPort();
        return URI.create("http://" + server.pageUrl().getHost() + ":" + port + "/#token=" + token);
    }
}
