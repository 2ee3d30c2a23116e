package dev.mirrorwarp.sim.kit;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.node.ServerCommand;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.rules.Bans;
import dev.mirrorwarp.core.rules.Envelope;
import dev.mirrorwarp.core.rules.Forwarding;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Placement;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.rules.ServerCommands;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.sim.MemoryRecordings;
import dev.mirrorwarp.sim.Route;
import dev.mirrorwarp.sim.SimulatedMeshes;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.sim.SimulatedRoom;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.audit.Audit;
import dev.mirrorwarp.sim.audit.NondeterminismScanner;
import dev.mirrorwarp.sim.audit.Violation;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Status;
import dev.mirrorwarp.workers.ShardThreads;
import dev.mirrorwarp.workers.WatchedTurns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A game on several mirrors in virtual time, for its tests. A minute of play takes a moment, and a seed gives the same run.
 *
 * <pre>{@code
 * TestMesh mesh = TestMesh.of(Bank.game());
 * mesh.invariant("gold is conserved", state -> total(state) == 100 * state.players().size());
 * TestPlayer ada = mesh.join("ada", 0);
 * TestPlayer bo = mesh.join("bo", 2);
 * mesh.loss(0.1);
 * ada.send(new Pay(bo.id(), 60));
 * mesh.crash(0);
 * mesh.settle();
 * assertEquals(160, mesh.state().get(GOLD, bo.id()));
 * }</pre>
 *
 * <p>Whichever call moves time throws an {@link AssertionError} as soon as an invariant fails at a final cut, a rule throws
 * or runs away in the final history, a rule does something else when run again, or a mirror differs from one machine running every event
 * in order. Rules that use the system's time, its random numbers or {@code Math}'s inexact functions fail at the start.
 */
public final class TestMesh {
    /** The room of the methods that name none, unless the mesh starts {@linkplain #from from a recording}. */
    public static final String ROOM = "test";

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration STEP = Duration.ofMillis(10);

    private final Game game;
    private final List<String> names;
    private final Audit audit;
    private final Placement placement;

    /** By name, all of the game's meshes. */
    private final Map<String, TestMesh> meshes;

    private @Nullable Simulation running;
    private final FinalCutChecks checks;
    private final List<TestPlayer> players = new ArrayList<>();
    private final Set<Integer> isolated = new HashSet<>();
    private final GameRules rules;
    private final WatchedTurns turns = new WatchedTurns(ShardThreads.DEFAULT_RULE_LIMIT);

    /** What game code has done wrong, to be thrown between two steps, so that the mesh can go on afterwards. */
    private final Queue<Violation> failures;

    private final TestHandlers handlers;
    private final List<RunCounter> runs;
    private String defaultRoom = ROOM;
    private @Nullable MemoryRecordings recordings;
    private boolean callsHandlers;
    private long seed;
    private int orders;
    private long messagesOnTheirWay;

    private TestMesh(Game game, int mirrors, Placement placement, Map<String, TestMesh> meshes) {
        List<String> hazards = NondeterminismScanner.in(game);
        if (!hazards.isEmpty()) {
            throw new Violation("the game is not deterministic:\n" + String.join("\n", hazards));
        }
        this.game = game;
        this.placement = placement;
        this.meshes = meshes;
        failures =
                meshes.values().stream().findAny().map(other -> other.failures).orElseGet(ArrayDeque::new);
        meshes.put(placement.own(), this);
        names = IntStream.range(0, mirrors)
                .mapToObj(number -> "mirror-" + number)
                .toList();
        rules = new GameRules(game, placement, this::worldSecret);
        runs = names.stream().map(name -> new RunCounter(game.definition())).toList();
        checks = new FinalCutChecks(rules, this::state, failures::add);
        audit = new Audit(() -> rules);
        audit.onFinal(this::check);
        audit.onFailure((what, cause) -> failures.add(new Violation(what + " failed: " + cause.getMessage(), cause)));
        handlers = new TestHandlers(rules, () -> simulation().time());
    }

    private Simulation.Builder plan(long seed) {
        this.seed = seed;
        return Simulation.of(game, names).seed(seed).listeners(number -> audit.witness(names.get(number)));
    }

    private void start(Simulation started) {
        running = started;
        simulation().tap((from, to, datagram) -> !isolated.contains(from) && !isolated.contains(to));
        IntStream.range(0, names.size()).forEach(this::watch);
    }

    private void awaitStart() {
        await(
                "the mesh to come up",
                () -> simulation().mirrors().stream()
                        .allMatch(each -> each.mirror().isInSync()));
    }

    /** Starts three mirrors, 80 ms apart there and back. */
    public static TestMesh of(Game game) {
        return of(game, 3, 1);
    }

    /** Starts 1 to 16 mirrors, numbered from 0. The seed decides the game's random numbers, and which datagrams are lost. */
    public static TestMesh of(Game game, int mirrors, long seed) {
        TestMesh mesh = new TestMesh(game, mirrors, Placement.ALONE, new LinkedHashMap<>());
        mesh.start(mesh.plan(seed).build());
        mesh.awaitStart();
        return mesh;
    }

    /**
     * Starts three mirrors with a recorded room as it was some time after the recording's start. That is then the room of the methods that name
     * none. Its players keep their seats and their inputs, and a test can {@link #join} as any of them. Random numbers are new.
     *
     * @throws IllegalArgumentException if the file is no recording of this game, or has no such moment
     */
    public static TestMesh from(Game game, Path recording, Duration moment) {
        RecordedMoment start = RecordedMoment.of(game, recording, moment);
        TestMesh mesh = new TestMesh(game, 3, Placement.ALONE, new LinkedHashMap<>());
        mesh.defaultRoom = start.room();
        mesh.messagesOnTheirWay = start.rows().stream()
                .filter(row -> Envelope.isOutgoing(row.key()))
                .count();
        mesh.audit.startFrom(start.firstCut(), start.room(), start.rows());
        mesh.start(mesh.plan(1)
                .firstDisk(disk -> start.importTo(disk, game, mesh.names.get(0)))
                .build());
        mesh.awaitStart();
        mesh.run(Duration.ofNanos(1_000 * Math.max(0, start.micros() - mesh.gameMicros())));
        return mesh;
    }

    /** As {@link #of(Game, int, long)}, and records every room, for {@link #saveRecording}. */
    public static TestMesh recording(Game game, int mirrors, long seed) {
        TestMesh mesh = new TestMesh(game, mirrors, Placement.ALONE, new LinkedHashMap<>());
        mesh.recordings = new MemoryRecordings(Long.MAX_VALUE);
        Settings settings = Settings.DEFAULT.with(mesh.recordings.settings(RecordingScope.ALL));
        mesh.start(mesh.plan(seed).settings(number -> settings).build());
        mesh.awaitStart();
        return mesh;
    }

    /**
     * Starts several meshes of three mirrors, which share the game's rooms and forward messages to each other. Returns the first: {@link #meshOf}
     * gives the others. Running or settling one does so for all.
     */
    public static TestMesh several(Game game, String... names) {
        Map<String, TestMesh> meshes = new LinkedHashMap<>();
        SimulatedMeshes all = new SimulatedMeshes(
                List.of(names),
                name -> new TestMesh(game, 3, new Placement(name, List.of(names)), meshes).plan(meshes.size()));
        meshes.forEach((name, mesh) -> mesh.start(all.mesh(name)));
        meshes.values().forEach(TestMesh::awaitStart);
        return meshes.values().iterator().next();
    }

    /** The mesh that hosts a room: this one, unless there are {@link #several}. */
    public TestMesh meshOf(String room) {
        return requireNonNull(meshes.get(placement.elsewhere(room).orElse(placement.own())));
    }

    /** Requires something of each room of the default kind, at every final cut that changes it. */
    public void invariant(String name, Predicate<State> holds) {
        invariant("", name, holds);
    }

    /** As {@link #invariant(String, Predicate)}, for the rooms of a kind. */
    public void invariant(String kind, String name, Predicate<State> holds) {
        checks.add(kind, name, holds);
    }

    /**
     * From now on calls the game's {@code onFinal} handlers as its effects become final: once each, on the test's thread, and again a second after
     * one throws. Without this none is called, since handlers do I/O.
     */
    public void callHandlers() {
        callsHandlers = true;
    }

    /** Seats a player in {@link #ROOM} through a mirror. If that one fails, they move to another. */
    public TestPlayer join(String name, int mirror) {
        return join(name, mirror, defaultRoom);
    }

    /** Seats a player in a room, and throws an {@link IllegalStateException} with the reason if they are refused. */
    public TestPlayer join(String name, int mirror, String room) {
        return visit(name, room).join(mirror);
    }

    /** Begins a join that has options or claims, is a spectator's, or shares a connection. */
    public TestVisit visit(String name, String room) {
        return new TestVisit(
                this,
                name,
                Plan.at(names).room(room).token(name).version(game.definition().version()),
                rules.kindOf(room).kind(),
                31 * seed + name.hashCode());
    }

    /** As {@link #order(String, Record)}, in {@link #ROOM}. */
    public Optional<String> order(Record command) {
        return order(defaultRoom, command);
    }

    /** Puts a player out of their room, as the backend can, and returns the reason if they were not in it. */
    public Optional<String> kick(TestPlayer player) {
        return order(player.room(), new ServerCommands.Kick(player.id()));
    }

    /** Bans a player from the mesh for a time, as the backend can. */
    public void ban(PlayerId player, Duration time) {
        order(Bans.ROOM, new Bans.Ban(player, time.toMillis(), ""));
    }

    /** Ends a room's quarantine, as an operator can, and returns the reason if it was in none. */
    public Optional<String> release(String room) {
        return order(room, new Quarantine.Release());
    }

    /** Submits a server command to a room, runs until it is final, and returns the reason if its rule rejected it. */
    public Optional<String> order(String room, Record command) {
        ServerCommand order = new ServerCommand(room, "order-" + ++orders, command);
        List<ServerCommands.Answer> answers = new ArrayList<>();
        for (int tries = 0; answers.isEmpty(); tries++) {
            if (tries * 1_000L > PATIENCE.toMillis()) {
                throw new Violation("waited in vain for an answer to " + command);
            }
            SimulatedMirror mirror = simulation().mirror(tries % names.size());
            mirror.serve((core, now) -> core.submit(order, now));
            run(Duration.ofSeconds(1));
            if (!ServerCommands.isForOperators(command.getClass())
                    && RoomHealth.in(audit.room(room)).isQuarantined()) {
                return Optional.of(Quarantine.REASON);
            }
            mirror.serve((core, now) -> core.answer(order).ifPresent(answers::add));
        }
        return Optional.of(answers.get(0))
                .filter(answer -> answer.outcome() != Outcome.APPLIED)
                .map(ServerCommands.Answer::reason);
    }

    /** The game time now. */
    public Duration time() {
        return Duration.ofNanos(1_000 * gameMicros());
    }

    /** Lets time pass. */
    public void run(Duration duration) {
        simulation().runUntil(() -> !failures.isEmpty(), duration);
        if (!failures.isEmpty()) {
            throw failures.remove();
        }
    }

    /**
     * Runs until every command so far, and every scripted one, is final or refused, as is what inputs so far have done, no message is on its way, and every {@code onFinal} handler has
     * returned. For rooms that answer each other for ever, use {@link #run}.
     */
    public void settle() {
        run(Duration.ofNanos(
                1_000 * everyone().mapToLong(TestPlayer::inputMicrosLeft).max().orElse(0)));
        await(
                "every command to be final, which needs a majority of mirrors",
                () -> everyone().allMatch(TestPlayer::isSettled));
        long now = gameMicros();
        await("a final cut", () -> audit.finalCut() > Cuts.reachedAt(now));
        await("every message to arrive", () -> meshes.values().stream().allMatch(TestMesh::hasDeliveredAll));
        await(
                "every onFinal handler to return",
                () -> meshes.values().stream().allMatch(mesh -> mesh.handlers.isIdle()));
        // For the news to reach the players.
        run(Duration.ofMillis(300));
    }

    /** {@link #ROOM} at the last final cut. */
    public State state() {
        return state(defaultRoom);
    }

    /** A room at the last final cut. */
    public State state(String room) {
        return new StateReader(rules, audit.room(room));
    }

    /**
     * Ends a room's recording at the last final cut, and writes it to a file.
     *
     * @throws IllegalStateException unless the mesh is {@link #recording}, and the room has had an event
     */
    public void saveRecording(String room, Path file) throws IOException {
        if (recordings == null || recordings.filesOf(room).isEmpty()) {
            throw new IllegalStateException("there is no recording of room \"" + room
                    + "\": start the mesh with TestMesh.recording, and settle it");
        }
        recordings.finish(room);
        List<byte[]> files = recordings.filesOf(room);
        Files.write(file, files.get(files.size() - 1));
    }

    /** Every final effect of one type so far, whatever its audience. */
    public <E extends Record> List<E> effects(Class<E> type) {
        return audit.effects().stream()
                .map(effect -> effect.value())
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** How often a mirror has run each of the game's rules, by the name of its record. The step's name is {@code step}. */
    public Map<String, RuleRuns> runs(int mirror) {
        return runs.get(mirror).counts();
    }

    /** Forgets the {@link #runs} and the players' {@linkplain TestPlayer#corrections corrections} so far, to measure from now on. */
    public void resetCounts() {
        runs.forEach(RunCounter::clear);
        players.forEach(player -> player.log.clearCorrections());
    }

    /** Sets the round trip between any two mirrors. */
    public void latency(Duration roundTrip) {
        simulation()
                .reroute(route -> Route.ofMicros(roundTrip.toNanos() / 2_000).withLoss(route.loss()));
    }

    /**
     * Sets the round trips from a table in milliseconds, with a row and a column for each mirror. A datagram takes half of the entry in its
     * sender's row.
     */
    public void latency(double[][] roundTripMillis) {
        if (roundTripMillis.length != names.size()
                || Stream.of(roundTripMillis)
                        .anyMatch(row -> row.length != names.size()
                                || !Arrays.stream(row).allMatch(millis -> millis >= 0 && Double.isFinite(millis)))) {
            throw new IllegalArgumentException(
                    "the table needs " + names.size() + " rows of " + names.size() + " round trips, none negative");
        }
        for (int from = 0; from < names.size(); from++) {
            for (int to = 0; to < names.size(); to++) {
                Route next = Route.ofMicros(Math.round(500 * roundTripMillis[from][to]));
                if (from != to) {
                    simulation().reroute(from, to, route -> next.withLoss(route.loss()));
                }
            }
        }
    }

    /** Loses this share of the datagrams between mirrors, from 0 to 1. */
    public void loss(double share) {
        simulation().reroute(route -> route.withLoss(share));
    }

    /** Kills a mirror. Its disk keeps what had reached it. */
    public void crash(int mirror) {
        simulation().mirror(mirror).crash();
    }

    /** Starts a mirror that has crashed. */
    public void restart(int mirror) {
        simulation().mirror(mirror).start();
        watch(mirror);
    }

    /** Cuts a mirror off from the others, until {@link #heal}. */
    public void isolate(int mirror) {
        isolated.add(Objects.checkIndex(mirror, names.size()));
    }

    /** Ends all isolation and loss. */
    public void heal() {
        isolated.clear();
        loss(0);
    }

    SimulatedPlayer connect(Plan plan, int mirror, PlayerLink link) {
        String home = names.get(mirror);
        return simulation()
                .player(
                        plan,
                        other -> link.delayMicros(
                                other.equals(home), simulation().time().micros()));
    }

    TestPlayer enter(String name, SimulatedPlayer device, PlayerLink link, SimulatedRoom client, ClientLog log) {
        await(
                name + " to join",
                () -> client.player().status() == Status.PLAYING
                        || client.player().ending().isPresent());
        client.player().ending().ifPresent(end -> {
            throw new IllegalStateException(name + " was refused: " + end.reason() + " " + end.detail());
        });
        TestPlayer player = new TestPlayer(
                new PlayerId(name), device, link, client, log, simulation().time());
        players.add(player);
        return player;
    }

    private Simulation simulation() {
        return requireNonNull(running);
    }

    private Stream<TestPlayer> everyone() {
        return meshes.values().stream().flatMap(mesh -> mesh.players.stream());
    }

    private boolean hasDeliveredAll() {
        return messagesOnTheirWay == 0
                && placement.meshes().stream()
                        .allMatch(other -> Forwarding.backlog(state(Forwarding.roomFor(other))) == 0);
    }

    private long gameMicros() {
        return simulation().mirrors().stream()
                .filter(SimulatedMirror::isUp)
                .mapToLong(each -> each.mirror().gameMicros())
                .max()
                .orElse(0);
    }

    private void watch(int number) {
        SimulatedMirror mirror = simulation().mirror(number);
        mirror.mirror().rules().watchRuns(runs.get(number)::ran);
        mirror.setTurnRunner((turn, work) -> turns.run(turn, () -> work.accept(Integer.MAX_VALUE)));
        mirror.mirror().rules().runTwice(finding -> {
            throw new Violation(finding);
        });
    }

    private void check(Cut cut) {
        if (callsHandlers) {
            cut.effects().forEach(handlers::add);
        }
        messagesOnTheirWay += cut.changes().stream()
                .filter(change -> Envelope.isOutgoing(change.row().key()))
                .mapToLong(change -> change.row().value() == null ? -1 : 1)
                .sum();
        checks.check(cut);
    }

    private void await(String what, BooleanSupplier condition) {
        long since = simulation().time().micros();
        while (!condition.getAsBoolean()) {
            since = everyone().anyMatch(TestPlayer::hasMoreToSend)
                    ? simulation().time().micros()
                    : since;
            if (simulation().time().micros() - since > PATIENCE.toNanos() / 1_000) {
                throw new Violation("waited in vain for " + what, handlers.lastFailure());
            }
            run(STEP);
        }
    }

    private Secret worldSecret() {
        return simulation().worldSecret();
    }
}
