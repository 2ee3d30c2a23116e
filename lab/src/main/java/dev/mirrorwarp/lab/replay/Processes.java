package dev.mirrorwarp.lab.replay;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.sim.Route;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A real match's mirrors, the relay between them, and their data directories. Nothing of it outlasts the match. */
final class Processes implements Fleet, AutoCloseable {
    private final Mesh mesh;
    private final String secret;
    private final List<Child> children = new CopyOnWriteArrayList<>();
    private final Cleanup cleanup = new Cleanup(this::release);
    private BiConsumer<Integer, Message> match = (mirror, message) -> {};
    private @Nullable Path data;
    private @Nullable Relay relay;

    Processes(Mesh mesh) {
        this.mesh = mesh;
        byte[] material = new byte[32];
        new SecureRandom().nextBytes(material);
        secret = HexFormat.of().formatHex(material);
    }

    /** {@code match} hears what each mirror says, on that one's own thread. */
    void launch(BiConsumer<Integer, Message> match) {
        this.match = match;
        cleanup.unlessEnding(() -> {
            data = mesh.faults().hasCrashes() ? temporaryFolder() : null;
            IntStream.range(0, mesh.sites().size()).forEach(mirror -> children.add(spawn(mirror, true)));
        });
    }

    /** Starts the mirror of each process that has come up, and throws if one has ended unasked. */
    void tend() {
        children.forEach(Child::requireAlive);
        if (relay == null && children.stream().allMatch(Child::isWaiting)) {
            relay = new Relay(children.stream().map(Child::address).toList(), mesh.routes(), mesh.seed());
        }
        for (int mirror = 0; relay != null && mirror < children.size(); mirror++) {
            Child child = children.get(mirror);
            if (child.isWaiting()) {
                relay.relocate(mirror, child.address());
                child.start(startOf(mirror, relay));
            }
        }
    }

    @Override
    public void send(int mirror, Message message) {
        children.get(mirror).send(message);
    }

    @Override
    public void crash(int mirror) {
        children.get(mirror).kill();
    }

    @Override
    public void restart(int mirror) {
        children.get(mirror).close();
        cleanup.unlessEnding(() -> children.set(mirror, spawn(mirror, false)));
    }

    @Override
    public void isolate(Set<Integer> mirrors) {
        requireNonNull(relay).reroute((from, to) -> {
            Route route = mesh.routes().between(from, to);
            return mirrors.contains(from) || mirrors.contains(to) ? route.withLoss(1) : route;
        });
    }

    @Override
    public void close() {
        if (relay != null) {
            relay.close();
        }
        cleanup.close();
    }

    private Child spawn(int mirror, boolean warmUp) {
        return new Child(mesh.names().get(mirror), warmUp, message -> match.accept(mirror, message));
    }

    private Message.Start startOf(int mirror, Relay relay) {
        Settings settings = mesh.settings();
        return new Message.Start(
                new Roster(mesh.names(), mirror),
                mesh.sites().get(mirror),
                relay.standIns().stream().map(InetSocketAddress::getPort).toList(),
                secret,
                settings.scheme(),
                settings.shedding(),
                settings.deadlineMicros(),
                Optional.ofNullable(data)
                        .map(folder -> folder.resolve("" + mirror).toString()));
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("mirrorwarp-replay-");
        } catch (IOException e) {
            throw ReplayException.cannotWrite(Path.of(System.getProperty("java.io.tmpdir")), e);
        }
    }

    private void release() {
        children.forEach(Child::close);
        if (data != null) {
            Cleanup.deleteTree(data);
        }
    }
}
