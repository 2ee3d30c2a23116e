package dev.mirrorwarp.sim.chaos;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.node.Listeners;
import dev.mirrorwarp.core.node.ServerCommand;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.node.scheduling.RoomLimits;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.core.store.EffectQueue;
import dev.mirrorwarp.sim.Bottleneck;
import dev.mirrorwarp.sim.Machine;
import dev.mirrorwarp.sim.Route;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.audit.Audit;
import dev.mirrorwarp.sim.audit.DiskAudit;
import dev.mirrorwarp.sim.audit.RandomGame;
import dev.mirrorwarp.sim.audit.Violation;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One seed's run. The seed picks the mesh, the game, the load, the schemes and policies, each mirror's shards and sleep, and the faults. Throughout, every
 * final cut is held against sequential execution and against what was final before. After the faults have ended, the mesh
 * must become whole, every command must have met the fate that its client was told, play must go on, and every view must equal the final state.
 */
public final class Chaos {
    /** What a run that passed went through. */
    public record Result(
            int mirrors,
            int faults,
            long epochs,
            long cuts,
            int commands,
            long rulings,
            long wakes,
            int recordings,
            long hash) {}

    /** A command of any size, which does nothing. */
    record Ballast(String text) {}

    private static final List<Shedding> POLICIES = List.of(
            new Shedding.Fresh(),
            new Shedding.Off(),
            new Shedding.OnOff(),
            Shedding.IlaRed.PUBLISHED,
            Shedding.IlaRio.PUBLISHED);

    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final List<String> RECORDED_ROOMS =
            List.of("main", "other", "side 0", "side 1", "rink:0", "vault:0");

    private final Choices choices;
    private final RandomGame rules;
    private final Game game;
    private final List<String> names;
    private final Audit audit = new Audit(this::rulebook);
    private final DiskAudit disks;
    private final Simulation simulation;
    private final FaultInjector faults;
    private final SideRooms sideRooms;
    private final CrowdedRooms crowdedRooms;
    private final Vaults vaults;
    private final SteppingRooms steppingRooms;
    private final DatagramFaults datagrams;
    private final RecordingChecks recordings;
    private final GameRules gameRules;
    private long rulings;
    private @Nullable Halt halt;
    private final List<ChaosClient> clients = new ArrayList<>();

    public Chaos(long seed) {
        choices = new Choices(seed);
        rules = new RandomGame(choices.random);
        RoomFaults roomFaults = new RoomFaults(choices);
        Game.Builder builder = roomFaults
                .declare(Murals.declare(ChaosClient.declare(rules.builder())))
                .command(Ballast.class, (ballast, world) -> {})
                .grace(choices.millis(500, 30_000));
        vaults = new Vaults(choices, roomFaults);
        vaults.declare(builder);
        recordings = new RecordingChecks(new Choices(Long.reverseBytes(seed) + 1));
        crowdedRooms = new CrowdedRooms(new Choices(Long.reverseBytes(seed) + 2));
        datagrams = new DatagramFaults(new Choices(Long.reverse(seed)));
        steppingRooms = new SteppingRooms(new Choices(~seed), roomFaults, datagrams);
        steppingRooms.declare(builder);
        game = (choices.chance(0.3) ? builder.closeWhenEmptyFor(choices.millis(1_000, 5_000)) : builder).build();
        names = IntStream.range(0, choices.of(3, 3, 3, 4, 5, 5, 6, 7))
                .mapToObj(i -> "m" + i)
                .toList();
        Settings settings = choices.chance(0.5)
                ? Settings.DEFAULT
                : Settings.DEFAULT.with(choices.of(Scheme.values())).with(POLICIES.get(choices.below(POLICIES.size())));
        double loss = choices.of(0.0, 0.0, 0.02, 0.1, 0.3);
        double narrowShare = choices.of(0.0, 0.0, 0.3, 1.0);
        disks = new DiskAudit(names, this::machine);
        simulation = Simulation.of(game, names)
                .seed(seed)
                .routes((from, to) -> route(loss, narrowShare))
                .machines(i -> new Machine(
                        choices.below(800_000), (choices.random.nextDouble() - 0.5) * 4e-4, choices.of(0, 0, 0, 200)))
                .settings(i -> settings.with(roomLimits()).with(recordings.settings()))
                .listeners(i -> new Listeners(audit.witness(names.get(i)), disks.witness(i)))
                .build();
        faults = new FaultInjector(simulation, choices, this::diskReplaced);
        simulation.mirrors().forEach(mirror -> mirror.onHalt(this::halted));
        roomFaults.attach(simulation);
        sideRooms = new SideRooms(simulation, choices, rules, roomFaults, this::seat);
        gameRules = new GameRules(game, simulation::worldSecret);
        audit.onFinal(cut -> {
            rulings += cut.receipts().notable().stream()
                    .filter(receipt -> receipt.ruling() != null)
                    .count();
            vaults.check(cut, audit, gameRules);
            steppingRooms.check(this::finalState);
        });
    }

    /**
     * Runs it.
     *
     * @throws Violation if a promise is broken; any other throwable is a fault of the engine too
     */
    public Result run() {
        play();
        faults.relent();
        await("the mesh did not become whole again", () -> (isWhole() && faults.areOver()) || audit.hasForked());
        if (audit.hasForked()) {
            // The disks are still audited, also when the two histories meet at a restart.
            simulation.run(choices.millis(0, 8_000));
            simulation.mirrors().forEach(SimulatedMirror::crash);
            simulation.mirrors().stream().filter(mirror -> choices.chance(0.8)).forEach(SimulatedMirror::start);
            simulation.run(Duration.ofSeconds(10));
            return result(0, 0);
        }
        if (halt != null) {
            throw halt;
        }
        await("a visitor could not leave", () -> sideRooms.visitors().stream().allMatch(ChaosClient::hasEnded));
        await("commands were left without a fate", () -> everyone().allMatch(ChaosClient::isDone));
        if (choices.chance(0.25)) {
            requireAMajorityToPlayOn();
        }
        if (faults.hasSlowedRules()) {
            releaseMainRooms();
        }
        requireProgress();
        await("a key was stuck", () -> steppingRooms.holdLastInputs(this::finalState));
        await("a tap was lost", steppingRooms.tapOnce(audit, this::finalState));
        await(
                "a view differed from the final state",
                () -> steppingRooms.areSeenRight(this::finalState)
                        && clients.stream().allMatch(client -> client.seesRight(this::finalState)));
        steppingRooms.leave();
        await("an empty room stepped on", () -> steppingRooms.haveStopped(audit, gameRules));
        // A room with a pile of timers is quarantined again after each release, so gold may need one for every hop.
        await("gold stayed on its way", PATIENCE.multipliedBy(5), () -> vaults.drain(simulation, audit, gameRules));
        return result(check(), recordings.check(game, audit.effects()));
    }

    /** The faults so far, to read beside a failure. */
    public List<String> faults() {
        return faults.log();
    }

    SimulatedMirror machine(int number) {
        return simulation.mirror(number);
    }

    private void play() {
        if (choices.chance(0.9)) {
            await("the mesh did not come up", this::isWhole);
        }
        for (int count = 2 + choices.below(3); count > 0; count--) {
            clients.add(seat(new PlayerId("p" + count), choices.of("main", "main", "other")));
        }
        int pauseMillis = choices.of(20, 50, 100);
        double largeShare = choices.of(0.0, 0.01, 0.1);
        double faultsPerStep = choices.of(0.2, 0.5, 1.0) * pauseMillis / 2_000;
        for (long end = simulation.time().micros() + 12_000_000;
                simulation.time().micros() < end; ) {
            simulation.run(choices.millis(0, pauseMillis));
            ChaosClient client = clients.get(choices.below(clients.size()));
            if (choices.chance(0.3)) {
                client.mark();
            } else if (choices.chance(largeShare)) {
                client.play(new Ballast("x".repeat(choices.below(60_000))));
            } else {
                client.play(rules.command(choices.random));
            }
            if (choices.chance(pauseMillis / 250.0)) {
                sideRooms.act();
            }
            if (choices.chance(pauseMillis / 150.0)) {
                vaults.act(simulation);
            }
            steppingRooms.act(simulation);
            crowdedRooms.act(simulation);
            datagrams.act();
            recordings.act(simulation, RECORDED_ROOMS);
            if (choices.chance(0.3)) {
                client.play(Murals.stroke(choices));
            }
            if (choices.chance(faultsPerStep)) {
                faults.strike();
            }
        }
    }

    private Route route(double loss, double narrowShare) {
        Route route = Route.ofMicros(500 + choices.below(120_000))
                .withJitterMicros(choices.of(0, 2_000, 40_000))
                .withLoss(loss)
                .withBurst(choices.of(1, 1, 3))
                .withDuplication(choices.of(0.0, 0.05))
                .withCorruption(choices.of(0.0, 0.0, 0.02));
        if (choices.chance(narrowShare)) {
            route = route.through(new Bottleneck(choices.of(500, 1_000, 10_000), 1_000L * choices.of(5, 20, 100, 500)));
        }
        return choices.chance(0.3) ? route.ordered() : route;
    }

    private void diskReplaced(int mirror) {
        disks.replaced(mirror);
        if (faults.hasRestoredADisk()) {
            audit.allowFork();
        }
    }

    /** A mirror may stop itself only to keep history that the others have lost. It may know that before any has entered their new epoch. */
    private void halted(Halt halt) {
        if (!faults.hasRestoredADisk()) {
            throw halt;
        }
        this.halt = halt;
    }

    private void requireAMajorityToPlayOn() {
        // A mirror that has lost its disk gets its vote back a moment after the mesh is whole.
        simulation.run(Duration.ofSeconds(3));
        Runnable mend = faults.spareOnlyAMajority();
        long cut = Cuts.reachedAt(machine(0).mirror().gameMicros()) + 10;
        await(
                "a sound majority did not play on",
                () -> audit.finalCut() > cut
                        && simulation.mirrors().stream()
                                .map(SimulatedMirror::mirror)
                                .anyMatch(mirror -> mirror.isServing()
                                        && Cuts.reachedAt(mirror.gameMicros())
                                                        - mirror.lastFinal().number()
                                                < 10));
        mend.run();
        await("the mesh did not become whole again", this::isWhole);
    }

    /** Drawn anew at each start, so that mirrors differ from each other and from their earlier selves. */
    private RoomLimits roomLimits() {
        return RoomLimits.DEFAULT
                .withShards(choices.of(1, 2, 3, 8))
                .withSleepAfter(choices.of(Duration.ZERO, choices.millis(0, 3_000), Duration.ofSeconds(10)));
    }

    private Stream<ChaosClient> everyone() {
        return Stream.concat(clients.stream(), sideRooms.visitors().stream());
    }

    private ChaosClient seat(PlayerId player, String room) {
        Map<String, Long> distances = new HashMap<>();
        names.forEach(name -> distances.put(name, 1_000L + choices.below(60_000)));
        Plan plan = Plan.at(names).room(room).token(player.name());
        return new ChaosClient(
                player, () -> datagrams.afflict(simulation.player(plan, name -> requireNonNull(distances.get(name)))));
    }

    /** Where most mirrors were far too slow for a room's timers, an operator has to release it. */
    private void releaseMainRooms() {
        for (String room : List.of("main", "other")) {
            await("a room could not be released", () -> {
                RoomHealth health = RoomHealth.in(audit.room(room));
                if (health.isQuarantined()) {
                    machine(0)
                            .serve((core, now) -> core.submit(
                                    new ServerCommand(room, "release " + now, new Quarantine.Release()), now));
                }
                return !health.isQuarantined();
            });
        }
        simulation.run(Duration.ofSeconds(1));
        clients.forEach(client -> client.rejoinAfter(Quarantine.REASON));
    }

    private void requireProgress() {
        for (ChaosClient client : clients) {
            // A narrow link may still be working off what it was given, and have commands refused meanwhile.
            client.mark();
            await("play did not go on", () -> {
                if (client.isDone() && client.lastFate() != Receipt.Fate.FINAL) {
                    client.mark();
                }
                return client.isDone() && client.lastFate() == Receipt.Fate.FINAL;
            });
        }
        long last = audit.finalCut();
        await(
                "a mirror stayed behind",
                () -> simulation.mirrors().stream()
                        .allMatch(
                                each -> each.isUp() && each.mirror().lastFinal().number() >= last));
    }

    private int check() {
        List<EmittedEffect> history = audit.effects();
        int commands = everyone().mapToInt(client -> client.check(history)).sum();
        // No handler runs here, so every mirror's queue must hold them all, however it came by its world.
        List<EmittedEffect> marks = history.stream()
                .filter(effect -> effect.value() instanceof ChaosClient.Mark)
                .toList();
        for (int i = 0; i < names.size(); i++) {
            List<EffectQueue.Queued> queued =
                    new EffectQueue(simulation.mirror(i).disk(), rulebook()).peek(Integer.MAX_VALUE);
            if (!queued.stream().map(EffectQueue.Queued::effect).toList().equals(marks)) {
                throw new Violation(
                        names.get(i) + " has " + queued.size() + " of " + marks.size() + " effects to handle");
            }
        }
        return commands;
    }

    private Result result(int commands, int recordings) {
        return new Result(
                names.size(),
                faults().size(),
                simulation.mirror(0).mirror().view().epoch(),
                audit.finalCut(),
                commands,
                rulings,
                simulation.mirror(0).count(Counter.ROOM_WAKES),
                recordings,
                audit.hash());
    }

    private boolean isWhole() {
        return simulation.mirrors().stream()
                .allMatch(each -> each.isUp() && each.mirror().isInSync());
    }

    private void await(String otherwise, BooleanSupplier condition) {
        await(otherwise, PATIENCE, condition);
    }

    private void await(String otherwise, Duration patience, BooleanSupplier condition) {
        for (Duration waited = Duration.ZERO; !condition.getAsBoolean(); waited = waited.plusMillis(100)) {
            if (waited.compareTo(patience) > 0) {
                throw new Violation(otherwise + ": " + clients + " "
                        + simulation.mirrors().stream()
                                .map(each -> each.mirror().view())
                                .toList());
            }
            simulation.run(Duration.ofMillis(100));
        }
    }

    private State finalState(String room) {
        return new StateReader(gameRules, audit.room(room));
    }

    private GameRules rulebook() {
        return gameRules;
    }
}
