package dev.mirrorwarp.cli.local;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.Settings;
import dev.mirrorwarp.core.shedding.Shedding;
import dev.mirrorwarp.core.timeline.Scheme;
import dev.mirrorwarp.lab.replay.Relay;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.sim.Route;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Three real mirrors on loopback, which reach each other through emulated long links. Any thread may use it. */
public final class LocalMesh implements AutoCloseable {
    public static final List<String> NAMES = List.of("milan", "frankfurt", "california");

    private static final int CALIFORNIA = 2;
    private static final int EUROPEAN_ROUND_TRIP_MILLIS = 12;
    private static final long JITTER_MICROS = 1_000;

    private final List<Gauge> gauges =
            Stream.generate(Gauge::new).limit(NAMES.size()).toList();
    private final List<MirrorServer> servers = new ArrayList<>();
    private final Relay relay;
    private volatile int oceanMillis = 180;
    private volatile int lossPercent;
    private volatile int loadMillis;
    private volatile Settings settings = Settings.DEFAULT;

    /**
     * Starts the mirrors on free ports. They seat players a moment later, once they have found each other.
     *
     * @param pages adds the game's pages to each mirror
     */
    public LocalMesh(Game game, Consumer<Hooks> pages) {
        String secret = Tokens.fresh();
        try {
            for (int number = 0; number < NAMES.size(); number++) {
                Hooks hooks = new Hooks().listener(gauges.get(number));
                pages.accept(hooks);
                servers.add(MirrorServer.builder(game)
                        .name(NAMES.get(number))
                        .inMemory()
                        .port(0)
                        .meshSecret(secret)
                        .hooks(hooks)
                        .bind());
            }
            relay = new Relay(
                    servers.stream().map(server -> server.member().address()).toList(), this::route, 1);
        } catch (RuntimeException e) {
            servers.forEach(MirrorServer::close);
            throw e;
        }
        List<Member> members = IntStream.range(0, NAMES.size())
                .mapToObj(number -> server(number).member().via(relay.standIns().get(number)))
                .toList();
        servers.forEach(server -> server.start(members));
    }

    public MirrorServer server(int number) {
        return servers.get(number);
    }

    /** Where players reach a mirror. */
    public URI url(int number) {
        return requireNonNull(server(number).member().url());
    }

    /** Sets the round trip between California and the other two: 180 ms at first. */
    public void setLatencyMillis(int roundTripMillis) {
        oceanMillis = roundTripMillis;
        relay.reroute(this::route);
    }

    /** Sets the share of datagrams that each link loses. */
    public void setLossPercent(int percent) {
        lossPercent = percent;
        relay.reroute(this::route);
    }

    /** Makes each run of a rule take this much longer, as a heavier game's would. */
    public void setLoadMillis(int millis) {
        loadMillis = millis;
        gauges.forEach(gauge -> gauge.charge(1_000 * millis));
    }

    /** Changes every mirror's scheme or policy. */
    @SuppressWarnings("FutureReturnValueIgnored") // A mirror that has stopped needs no settings.
    public synchronized void reconfigure(UnaryOperator<Settings> change) {
        Settings changed = change.apply(settings);
        settings = changed;
        for (MirrorServer server : servers) {
            server.engine().call(mirror -> {
                mirror.reconfigure(changed);
                return changed;
            });
        }
    }

    /** A control for each of the settings above. */
    public List<Control> controls() {
        return List.of(
                Control.slider("latency", "ms", 1_000, 10, () -> oceanMillis, this::setLatencyMillis)
                        .described("Latency", "The round trip between Europe and California"),
                Control.slider("loss", "%", 30, 1, () -> lossPercent, this::setLossPercent)
                        .described("Loss", "The share of datagrams that each link between mirrors loses"),
                Control.slider("load", "ms a rule", 20, 1, () -> loadMillis, this::setLoadMillis)
                        .described("Load", "Time added to each run of a rule, as in a heavier game"),
                Control.menu(
                                "scheme",
                                Stream.of(Scheme.values()).map(Scheme::label).toList(),
                                () -> settings.scheme().label(),
                                label -> reconfigure(old -> old.with(Scheme.named(label))))
                        .described("Scheme", "Which events run again after a late one"),
                Control.menu(
                                "policy",
                                Shedding.all().stream().map(Shedding::label).toList(),
                                () -> settings.shedding().label(),
                                label -> reconfigure(old -> old.with(Shedding.named(label))))
                        .described("Policy", "What a mirror skips when it falls behind"));
    }

    @Override
    public void close() {
        setLoadMillis(0);
        servers.forEach(MirrorServer::close);
        relay.close();
    }

    Gauge gauge(int number) {
        return gauges.get(number);
    }

    Settings settings() {
        return settings;
    }

    int roundTripMillis(int from, int to) {
        if (from == to) {
            return 0;
        }
        return from == CALIFORNIA || to == CALIFORNIA ? oceanMillis : EUROPEAN_ROUND_TRIP_MILLIS;
    }

    private Route route(int from, int to) {
        return Route.ofMicros(500L * roundTripMillis(from, to))
                .withJitterMicros(JITTER_MICROS)
                .withLoss(lossPercent / 100.0)
                .ordered();
    }
}
