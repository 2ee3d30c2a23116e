package dev.mirrorwarp.cli.local;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.lab.replay.Relay;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.server.recording.RecordingRetention;
import dev.mirrorwarp.server.recording.RecordingService;
import dev.mirrorwarp.server.runtime.ThrottledLog;
import dev.mirrorwarp.sim.Route;
import java.net.URI;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Three real mirrors on loopback, which reach each other through emulated long links. Any thread may use it. */
public final class LocalMesh implements AutoCloseable {
    public static final List<String> NAMES = List.of("milan", "frankfurt", "california");

    private static final int CALIFORNIA = 2;
    private static final int EUROPEAN_ROUND_TRIP_MILLIS = 12;
    private static final long JITTER_MICROS = 1_000;

    private final List<LocalMirror> locals;
    private final List<Member> members;
    private final Relay relay;

    /** One for all three mirrors, so that a room has one file whichever of them is killed. */
    private final @Nullable RecordingService recordings;

    private final Thread atExit = new Thread(this::stop, "local-mesh-exit");
    private final AtomicReference<Settings> settings = new AtomicReference<>(Settings.DEFAULT);

    private Setup setup;
    private DataFolder data;
    private boolean stopped;

    private volatile int oceanMillis = 180;
    private volatile int lossPercent;
    private volatile int loadMillis;

    /**
     * What the mirrors run.
     *
     * @param pages adds the game's pages to each mirror
     * @param onStart is called on a mirror's thread whenever it has started
     */
    public record Setup(Game game, BiConsumer<MirrorServer.Builder, Hooks> pages, Consumer<Mirror> onStart) {
        private static Setup of(Game game, Consumer<Hooks> pages) {
            return new Setup(game, (server, hooks) -> pages.accept(hooks), mirror -> {});
        }
    }

    /** For a game whose pages are resources, which {@code pages} adds to each mirror. The world is deleted at the end. */
    public LocalMesh(Game game, Consumer<Hooks> pages) {
        this(game, pages, DataFolder.temporary());
    }

    /**
     * Carries on with the world that a folder holds, if any.
     *
     * @throws Halt if a mirror's disk is in use, damaged or another game's
     */
    public LocalMesh(Game game, Consumer<Hooks> pages, DataFolder data) {
        this(Setup.of(game, pages), data, true);
    }

    public LocalMesh(Setup setup, DataFolder data) {
        this(setup, data, true);
    }

    /**
     * For players who come by way of relays. The mirrors tell them no addresses, since a client that knew those would go round its
     * relay at the next failover. Nor do they offer datagrams, which the relays do not carry.
     */
    public static LocalMesh behindRelays(Game game, Consumer<Hooks> pages, DataFolder data) {
        return new LocalMesh(
                new Setup(
                        game,
                        (server, hooks) -> {
                            server.datagrams(false);
                            pages.accept(hooks);
                        },
                        mirror -> {}),
                data,
                false);
    }

    /** Starts the mirrors on free ports. They seat players a moment later, once they have found each other. */
    private LocalMesh(Setup setup, DataFolder data, boolean tellsUrls) {
        this.setup = setup;
        this.data = data;
        recordings = data.recordings()
                .map(folder ->
                        new RecordingService(folder, RecordingRetention.DEFAULT, new ThrottledLog("the mesh")::warn))
                .orElse(null);
        if (recordings != null) {
            settings.set(Settings.DEFAULT.with(recordings.settings(RecordingScope.ALL)));
        }
        locals =
                NAMES.stream().map(name -> new LocalMirror(name, data.secret())).toList();
        try {
            relay = new Relay(
                    locals.stream().map(local -> bind(local).member().address()).toList(), this::route, 1);
        } catch (RuntimeException e) {
            stop();
            throwIfHalt(e);
            throw e;
        }
        members = IntStream.range(0, NAMES.size())
                .mapToObj(number -> server(number).member().via(relay.standIns().get(number)))
                .map(member -> tellsUrls ? member : new Member(member.name(), member.address(), null))
                .toList();
        Runtime.getRuntime().addShutdownHook(atExit);
        try {
            locals.forEach(local -> start(local.server()));
        } catch (RuntimeException e) {
            close();
            throwIfHalt(e);
            throw e;
        }
    }

    /** A halt's message is written for users. */
    private static void throwIfHalt(RuntimeException failure) {
        if (failure.getCause() instanceof Halt halt) {
            throw halt;
        }
    }

    /** A mirror's latest server, which may have stopped. */
    public MirrorServer server(int number) {
        return locals.get(number).server();
    }

    /** Stops a mirror without a word to its players or peers. */
    public synchronized void kill(int number) {
        locals.get(number).kill();
    }

    /** Starts a mirror that is down, from its disk and on the same ports. */
    public synchronized void revive(int number) {
        if (!stopped && locals.get(number).isDown()) {
            start(bind(locals.get(number)));
        }
    }

    /** Drops all datagrams between a mirror and the others, or stops doing so. Players still reach it. */
    public void setCutOff(int number, boolean cutOff) {
        locals.get(number).cutOff = cutOff;
        relay.reroute(this::route);
    }

    /** Starts an empty world on the same ports. The controls stay as they are, but no mirror stays down or cut off. */
    public synchronized void restart(Setup next) {
        if (stopped) {
            return;
        }
        locals.forEach(LocalMirror::kill);
        DataFolder old = data;
        data = DataFolder.temporary();
        old.release();
        setup = next;
        for (int number = 0; number < locals.size(); number++) {
            monitor(number).forgetWorld();
            setCutOff(number, false);
            revive(number);
        }
    }

    /** Where players reach a mirror. */
    public URI url(int number) {
        return requireNonNull(server(number).member().url());
    }

    /** The emulated round trip between two mirrors. */
    public int roundTripMillis(int from, int to) {
        if (from == to) {
            return 0;
        }
        return from == CALIFORNIA || to == CALIFORNIA ? oceanMillis : EUROPEAN_ROUND_TRIP_MILLIS;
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
        locals.forEach(local -> local.monitor.charge(1_000 * millis));
    }

    /** Changes every mirror's scheme or policy. */
    @SuppressWarnings("FutureReturnValueIgnored") // A mirror that has stopped needs no settings.
    public void reconfigure(UnaryOperator<Settings> change) {
        settings.updateAndGet(change);
        for (LocalMirror local : locals) {
            local.server().engine().call(mirror -> {
                mirror.reconfigure(settings());
                return mirror;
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
                                () -> settings().scheme().label(),
                                label -> reconfigure(old -> old.with(Scheme.named(label))))
                        .described("Scheme", "Which events run again after a late one"),
                Control.menu(
                                "policy",
                                Shedding.all().stream().map(Shedding::label).toList(),
                                () -> settings().shedding().label(),
                                label -> reconfigure(old -> old.with(Shedding.named(label))))
                        .described("Policy", "What a mirror skips when it falls behind"));
    }

    @Override
    public void close() {
        stop();
        relay.close();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException exiting) {
            // The hook finds nothing left to do.
        }
    }

    MirrorMonitor monitor(int number) {
        return locals.get(number).monitor;
    }

    /** A mirror's state as the panel words it, such as "active". Only a {@link Panel} keeps it up to date. */
    public String state(int number) {
        return locals.get(number).state();
    }

    boolean isCutOff(int number) {
        return locals.get(number).cutOff;
    }

    Settings settings() {
        return requireNonNull(settings.get());
    }

    private Route route(int from, int to) {
        return Route.ofMicros(500L * roundTripMillis(from, to))
                .withJitterMicros(JITTER_MICROS)
                .withLoss(isCutOff(from) || isCutOff(to) ? 1 : lossPercent / 100.0)
                .ordered();
    }

    private MirrorServer bind(LocalMirror local) {
        return local.bind(setup, settings(), data.path());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A mirror that has stopped says why itself.
    private void start(MirrorServer server) {
        Consumer<Mirror> onStart = setup.onStart();
        server.start(members);
        server.engine().call(mirror -> {
            onStart.accept(mirror);
            return mirror;
        });
    }

    private synchronized void stop() {
        if (!stopped) {
            stopped = true;
            setLoadMillis(0);
            if (recordings != null) {
                recordings.close();
            }
            locals.forEach(LocalMirror::kill);
            data.release();
        }
    }
}
