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

/** A fleet of real processes, with the relay between them and their data directories. Closing it removes them all. */
final class ProcessFleet implements Fleet, AutoCloseable {
    private final MeshSpec mesh;
    private final String secret;
    private final List<MirrorProcessHandle> handles = new CopyOnWriteArrayList<>();
    private final Cleanup cleanup = new Cleanup(this::release);
    private BiConsumer<Integer, Message> match = (mirror, message) -> {};
    private @Nullable Path data;
    private @Nullable Relay relay;

    ProcessFleet(MeshSpec mesh) {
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
            IntStream.range(0, mesh.sites().size()).forEach(mirror -> handles.add(spawn(mirror, true)));
        });
    }

    /** Starts the mirror of each process that has come up, and throws if one has ended unasked. */
    void tend() {
        handles.forEach(MirrorProcessHandle::requireAlive);
        if (relay == null && handles.stream().allMatch(MirrorProcessHandle::isWaiting)) {
            relay = new Relay(handles.stream().map(MirrorProcessHandle::address).toList(), mesh.routes(), mesh.seed());
        }
        for (int mirror = 0; relay != null && mirror < handles.size(); mirror++) {
            MirrorProcessHandle handle = handles.get(mirror);
            if (handle.isWaiting()) {
                relay.relocate(mirror, handle.address());
                handle.start(startOf(mirror, relay));
            }
        }
    }

    @Override
    public void send(int mirror, Message message) {
        handles.get(mirror).send(message);
    }

    @Override
    public void crash(int mirror) {
        handles.get(mirror).kill();
    }

    @Override
    public void restart(int mirror) {
        handles.get(mirror).close();
        cleanup.unlessEnding(() -> handles.set(mirror, spawn(mirror, false)));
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

    private MirrorProcessHandle spawn(int mirror, boolean warmUp) {
        return new MirrorProcessHandle(mesh.names().get(mirror), warmUp, message -> match.accept(mirror, message));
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
        handles.forEach(MirrorProcessHandle::close);
        if (data != null) {
            Cleanup.deleteTree(data);
        }
    }
}
