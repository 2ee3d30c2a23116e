package dev.mirrorwarp.cli.demo;

import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.core.node.Mirror;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The internet between players and a local mesh. Each mirror's region has one address. As with anycast, it leads to the nearest
 * mirror that seats players, or else to the one server, and takes as long as the way there.
 *
 * <p>When an address comes to lead elsewhere, its connections are cut. Clients then reconnect by themselves, and resume their seats.
 */
final class RegionRouter implements AutoCloseable {
    /** From a player to their own region's mirror, one way. */
    private static final Duration LAST_MILE = Duration.ofMillis(10);

    private static final int REGIONS = LocalMesh.NAMES.size();
    private static final long CHECK_MILLIS = 100;

    private enum Health {
        /** Its players wait for it. The mirrors start moments apart, and the first should not draw everyone. */
        STARTING,
        SERVING,
        OUT
    }

    private final LocalMesh mesh;
    private final Health[] health = new Health[REGIONS];
    private final List<TcpRelay> relays = new ArrayList<>();
    private final ScheduledExecutorService checker = Executors.newSingleThreadScheduledExecutor();
    private volatile @Nullable Integer oneServer;

    @SuppressWarnings("FutureReturnValueIgnored") // Checks end with the executor.
    RegionRouter(LocalMesh mesh) {
        this.mesh = mesh;
        Arrays.fill(health, Health.STARTING);
        for (int region = 0; region < REGIONS; region++) {
            relays.add(new TcpRelay(destination(region, region)));
        }
        checker.scheduleWithFixedDelay(this::check, CHECK_MILLIS, CHECK_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Where the players of each region connect. */
    List<URI> urls() {
        return relays.stream().map(TcpRelay::url).toList();
    }

    /** The mirror that has all players, or null while each region has its own. */
    @Nullable
    Integer oneServer() {
        return oneServer;
    }

    synchronized void useMirrors() {
        oneServer = null;
        route();
    }

    /** Picks the mirror with the least mean delay to those who are connected now. A server does not move, even if it fails. */
    synchronized void useOneServer() {
        if (oneServer == null) {
            oneServer = cheapest(mirror -> IntStream.range(0, REGIONS)
                    .map(region -> relays.get(region).connectionCount() * mesh.roundTripMillis(region, mirror))
                    .sum());
            route();
        }
    }

    @Override
    public void close() {
        checker.shutdownNow();
        relays.forEach(TcpRelay::close);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure means that the mirror is down.
    private void check() {
        IntStream.range(0, REGIONS)
                .forEach(mirror -> mesh.server(mirror)
                        .engine()
                        .call(Mirror::isServing)
                        .whenComplete((serves, failure) -> note(mirror, failure == null, failure == null && serves)));
        route();
    }

    private synchronized void note(int mirror, boolean runs, boolean serves) {
        if (serves) {
            health[mirror] = Health.SERVING;
        } else if (!runs || health[mirror] != Health.STARTING) {
            health[mirror] = Health.OUT;
        }
    }

    private synchronized void route() {
        for (int region = 0; region < REGIONS; region++) {
            relays.get(region).leadTo(destination(region, oneServer == null ? nearest(region) : oneServer));
        }
    }

    private int nearest(int region) {
        // Its own comes first even when the latency is set to 0.
        return cheapest(mirror -> mirror == region ? -1 : mesh.roundTripMillis(region, mirror));
    }

    /** Prefers the mirrors that seat players. */
    private int cheapest(IntUnaryOperator cost) {
        return IntStream.range(0, REGIONS)
                .boxed()
                .min(Comparator.<Integer, Boolean>comparing(mirror -> health[mirror] == Health.OUT)
                        .thenComparingInt(cost::applyAsInt))
                .orElseThrow();
    }

    private TcpRelay.Destination destination(int region, int mirror) {
        return new TcpRelay.Destination(
                mesh.url(mirror).getPort(),
                LAST_MILE.plus(
                        Duration.ofMillis(mesh.roundTripMillis(region, mirror)).dividedBy(2)));
    }
}
