package dev.mirrorwarp.sim;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.cluster.MirrorReport;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.link.Network;
import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.rules.Placement;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.wire.client.ClientLogic;
import dev.mirrorwarp.wire.client.Connection;
import dev.mirrorwarp.wire.client.Plan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** A mesh of mirrors, their machines and the routes between them, in virtual time. */
public final class Simulation {
    /** Gives the route from one mirror to another. */
    public interface Routes {
        Route between(int from, int to);
    }

    /** Sees each datagram as it is sent, and returns false to lose it. */
    public interface Tap {
        boolean passes(int from, int to, byte[] datagram);
    }

    private final VirtualTime time;
    private final List<String> names;
    private final Random players;
    private final List<SimulatedMirror> mirrors = new ArrayList<>();
    private final Channel[][] channels;
    private Tap tap = (from, to, datagram) -> true;

    private Simulation(Builder plan, VirtualTime time, long seed) {
        this.time = time;
        // The algorithm of java.util.Random is part of its specification, so a seed means the same in every JVM.
        Random random = new Random(seed);
        byte[] material = new byte[32];
        random.nextBytes(material);
        Secret secret = new Secret(material);
        names = plan.names;
        players = new Random(~seed);
        int size = plan.names.size();
        channels = new Channel[size][size];
        for (int i = 0; i < size; i++) {
            int from = i;
            for (int to = 0; to < size; to++) {
                if (to != from) {
                    channels[from][to] = new Channel(plan.routes.between(from, to), random.nextLong());
                }
            }
            Random entropy = new Random(random.nextLong());
            SimulatedMirror.Boot boot = (disk, clockMicros) -> {
                List<String> known = names.subList(0, Math.max(plan.founders, from + 1));
                Mirror.Setup setup = new Mirror.Setup(
                        plan.games.apply(from),
                        new Roster(known, from),
                        secret,
                        plan.settings.apply(from),
                        disk,
                        plan.listeners.apply(from),
                        plan.placement);
                return new Mirror(setup, entropy, clockMicros);
            };
            Network network =
                    (peer, datagram, length) -> send(from, names.indexOf(peer.name()), Arrays.copyOf(datagram, length));
            mirrors.add(new SimulatedMirror(boot, plan.machines.apply(from), time, network, entropy));
        }
        plan.firstDisk.accept(mirrors.get(0).disk());
        mirrors.subList(0, plan.founders).forEach(SimulatedMirror::start);
    }

    /** Plans a mesh with one mirror for each name: ideal machines, default settings, and 40 ms between any two. */
    public static Builder of(Game game, List<String> names) {
        return new Builder(game, names);
    }

    public VirtualTime time() {
        return time;
    }

    /** The mirrors' names, by number. */
    public List<String> names() {
        return names;
    }

    public List<SimulatedMirror> mirrors() {
        return Collections.unmodifiableList(mirrors);
    }

    public SimulatedMirror mirror(int number) {
        return mirrors.get(number);
    }

    /** Starts a client. {@code oneWayMicros} gives its distance from each mirror, by name. */
    public SimulatedPlayer player(Plan plan, ToLongFunction<String> oneWayMicros) {
        return new SimulatedPlayer(
                plan, name -> mirror(names.indexOf(name)), oneWayMicros, time, new Random(players.nextLong()));
    }

    /** As {@link #player}, for another client than the Java one. */
    public <L extends ClientLogic> SimulatedClient<L> client(
            Function<Connection.Dialer, L> logic, ToLongFunction<String> oneWayMicros) {
        return new SimulatedClient<>(logic, name -> mirror(names.indexOf(name)), oneWayMicros, time);
    }

    /** The secret of the world's random numbers. Some mirror must be active. */
    public Secret worldSecret() {
        return mirrors.stream()
                .filter(each -> each.isUp()
                        && each.mirror().view().stage() != MirrorReport.Stage.OUTSIDE
                        && each.mirror().view().epoch() > 0)
                .findFirst()
                .orElseThrow()
                .mirror()
                .worldSecret();
    }

    /** Changes one direction of one link from now on. */
    public void reroute(int from, int to, UnaryOperator<Route> change) {
        channels[from][to].reroute(change.apply(channels[from][to].route()));
    }

    /** Changes every route from now on. */
    public void reroute(UnaryOperator<Route> change) {
        for (int from = 0; from < mirrors.size(); from++) {
            for (int to = 0; to < mirrors.size(); to++) {
                if (from != to) {
                    reroute(from, to, change);
                }
            }
        }
    }

    public void tap(Tap tap) {
        this.tap = tap;
    }

    public void run(Duration duration) {
        runUntil(() -> false, duration);
    }

    /** Runs until the condition holds or the time is up, and returns whether it holds. */
    public boolean runUntil(BooleanSupplier condition, Duration limit) {
        return time.runUntil(condition, limit.toNanos() / 1_000);
    }

    /** Runs until the mesh is up and its clocks agree, and returns false if that takes longer than the limit. */
    public boolean runUntilInSync(Duration limit) {
        return runUntil(
                () -> mirrors.stream()
                        .allMatch(each -> !each.isUp() || each.mirror().isInSync()),
                limit);
    }

    private void send(int from, int to, byte[] datagram) {
        if (tap.passes(from, to, datagram)) {
            channels[from][to].carry(
                    datagram,
                    time.micros(),
                    (delay, arriving) -> time.after(delay, () -> mirrors.get(to).receive(arriving)));
        }
    }

    /** A simulation's plan. Each function takes a mirror's number; games, settings and listeners are asked for at each start. */
    public static final class Builder {
        private final List<String> names;
        private IntFunction<Game> games;
        private int founders;
        private Consumer<Disk> firstDisk = disk -> {};
        private long seed = 1;
        private Placement placement = Placement.ALONE;
        private Routes routes = (from, to) -> Route.ofMicros(40_000);
        private IntFunction<Machine> machines = mirror -> Machine.IDEAL;
        private IntFunction<Settings> settings = mirror -> Settings.DEFAULT;
        private IntFunction<Listener> listeners = mirror -> new Listener() {};

        private Builder(Game game, List<String> names) {
            this.games = mirror -> game;
            this.names = names;
            this.founders = names.size();
        }

        /** Starts only the first few mirrors, which know nothing of the rest. Those join when they are started. */
        public Builder founders(int founders) {
            this.founders = founders;
            return this;
        }

        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        public Builder routes(Routes routes) {
            this.routes = routes;
            return this;
        }

        public Builder machines(IntFunction<Machine> machines) {
            this.machines = machines;
            return this;
        }

        public Builder settings(IntFunction<Settings> settings) {
            this.settings = settings;
            return this;
        }

        public Builder listeners(IntFunction<Listener> listeners) {
            this.listeners = listeners;
            return this;
        }

        /** Writes to the first mirror's disk before it starts, as an import does. */
        public Builder firstDisk(Consumer<Disk> writer) {
            firstDisk = writer;
            return this;
        }

        /** Makes it one of several meshes. */
        public Builder placement(Placement placement) {
            this.placement = placement;
            return this;
        }

        /** Gives mirrors different games, to see what a bad deployment does. */
        public Builder games(IntFunction<Game> games) {
            this.games = games;
            return this;
        }

        public Simulation build() {
            return new Simulation(this, new VirtualTime(), seed);
        }

        /** Meshes with one seed still get different secrets and random numbers. */
        Simulation buildAmong(Placement meshes, VirtualTime time) {
            return new Simulation(
                    placement(meshes), time, seed ^ ((long) meshes.own().hashCode() << 24));
        }
    }
}
