package dev.mirrorwarp.sim.chaos;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.store.EffectQueue;
import dev.mirrorwarp.sim.Machine;
import dev.mirrorwarp.sim.Route;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.audit.Audit;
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

/**
 * One seed's run. The seed picks the mesh, the game, the load, the schemes and policies, and the faults. Throughout, every
 * final cut is held against sequential execution and against what was final before. After the faults have ended, the mesh
 * must become whole, every command must have met the fate that its client was told, and play must go on.
 */
public final class Chaos {
    /** What a run that passed went through. */
    public record Result(int mirrors, int faults, long epochs, long cuts, int commands, long hash) {}

    private static final List<Shedding> POLICIES = List.of(
            new Shedding.Fresh(),
            new Shedding.Off(),
            new Shedding.OnOff(),
            Shedding.IlaRed.PUBLISHED,
            Shedding.IlaRio.PUBLISHED);

    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Dice dice;
    private final RandomGame rules;
    private final Game game;
    private final List<String> names;
    private final Audit audit = new Audit(this::rulebook);
    private final Simulation simulation;
    private final Saboteur saboteur;
    private final List<Punter> punters = new ArrayList<>();

    public Chaos(long seed) {
        dice = new Dice(seed);
        rules = new RandomGame(dice.random);
        game = Punter.declare(rules.builder()).grace(dice.millis(500, 30_000)).build();
        names = IntStream.range(0, dice.of(3, 3, 3, 4, 5, 5, 6, 7))
                .mapToObj(i -> "m" + i)
                .toList();
        Settings settings = dice.chance(0.5)
                ? Settings.DEFAULT
                : Settings.DEFAULT.with(dice.of(Scheme.values())).with(POLICIES.get(dice.below(POLICIES.size())));
        double loss = dice.of(0.0, 0.0, 0.02, 0.1, 0.3);
        simulation = Simulation.of(game, names)
                .seed(seed)
                .routes((from, to) -> Route.ofMicros(500 + dice.below(120_000))
                        .withJitterMicros(dice.of(0, 2_000, 40_000))
                        .withLoss(loss)
                        .withBurst(dice.of(1, 1, 3))
                        .withDuplication(dice.of(0.0, 0.05))
                        .withCorruption(dice.of(0.0, 0.0, 0.02)))
                .machines(i -> new Machine(
                        dice.below(800_000), (dice.random.nextDouble() - 0.5) * 4e-4, dice.of(0, 0, 0, 200)))
                .settings(i -> settings)
                .listeners(i -> audit.witness(names.get(i)))
                .build();
        simulation.mirrors().forEach(mirror -> mirror.setDiskLatency(Duration.ofMillis(dice.of(0, 2, 20, 150))));
        saboteur = new Saboteur(simulation, dice);
    }

    /**
     * Runs it.
     *
     * @throws Violation if a promise is broken; any other throwable is a fault of the engine too
     */
    public Result run() {
        if (dice.chance(0.9)) {
            await("the mesh did not come up", this::isWhole);
        }
        for (int count = 2 + dice.below(3); count > 0; count--) {
            seat(new PlayerId("p" + count), dice.of("main", "main", "other"));
        }
        int pauseMillis = dice.of(20, 50, 100);
        double faultsPerStep = dice.of(0.2, 0.5, 1.0) * pauseMillis / 2_000;
        for (long end = simulation.time().micros() + 12_000_000;
                simulation.time().micros() < end; ) {
            simulation.run(dice.millis(0, pauseMillis));
            Punter punter = punters.get(dice.below(punters.size()));
            if (dice.chance(0.3)) {
                punter.mark();
            } else {
                punter.play(rules.command(dice.random));
            }
            if (dice.chance(faultsPerStep)) {
                saboteur.strike();
            }
        }
        saboteur.relent();
        await("the mesh did not become whole again", this::isWhole);
        await("commands were left without a fate", () -> punters.stream().allMatch(Punter::isDone));
        requireProgress();
        return check();
    }

    /** The faults so far, to read beside a failure. */
    public List<String> faults() {
        return saboteur.log();
    }

    private void seat(PlayerId player, String room) {
        Map<String, Long> distances = new HashMap<>();
        names.forEach(name -> distances.put(name, 1_000L + dice.below(60_000)));
        Plan plan = Plan.at(names).room(room).token(player.name());
        punters.add(new Punter(player, simulation.player(plan, name -> requireNonNull(distances.get(name)))));
    }

    private void requireProgress() {
        for (Punter punter : punters) {
            // The last change of epoch may still have a refusal in store.
            for (int tries = 0; tries == 0 || punter.lastFate() != Receipt.Fate.FINAL; tries++) {
                if (tries == 3) {
                    throw new Violation("play did not go on: " + punter);
                }
                punter.mark();
                await("a command was left without a fate", punter::isDone);
            }
        }
        long last = audit.finalCut();
        await(
                "a mirror stayed behind",
                () -> simulation.mirrors().stream()
                        .allMatch(
                                each -> each.isUp() && each.mirror().lastFinal().number() >= last));
    }

    private Result check() {
        List<EmittedEffect> history = audit.effects();
        int commands =
                punters.stream().mapToInt(punter -> punter.check(history)).sum();
        // No handler runs here, so every mirror's queue must hold them all, however it came by its world.
        List<EmittedEffect> marks = history.stream()
                .filter(effect -> effect.value() instanceof Punter.Mark)
                .toList();
        for (int i = 0; i < names.size(); i++) {
            List<EffectQueue.Queued> queued =
                    new EffectQueue(simulation.mirror(i).disk(), rulebook()).peek(Integer.MAX_VALUE);
            if (!queued.stream().map(EffectQueue.Queued::effect).toList().equals(marks)) {
                throw new Violation(
                        names.get(i) + " has " + queued.size() + " of " + marks.size() + " effects to handle");
            }
        }
        return new Result(
                names.size(),
                faults().size(),
                simulation.mirror(0).mirror().view().epoch(),
                audit.finalCut(),
                commands,
                audit.hash());
    }

    private boolean isWhole() {
        return simulation.mirrors().stream()
                .allMatch(each -> each.isUp() && each.mirror().isInSync());
    }

    private void await(String otherwise, BooleanSupplier condition) {
        for (Duration waited = Duration.ZERO; !condition.getAsBoolean(); waited = waited.plusMillis(100)) {
            if (waited.compareTo(PATIENCE) > 0) {
                throw new Violation(otherwise + ": " + punters + " "
                        + simulation.mirrors().stream()
                                .map(each -> each.mirror().view())
                                .toList());
            }
            simulation.run(Duration.ofMillis(100));
        }
    }

    private GameRules rulebook() {
        return new GameRules(game, simulation::worldSecret);
    }
}
