package dev.mirrorwarp.sim.property;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.sim.Machine;
import dev.mirrorwarp.sim.Route;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.audit.Audit;
import dev.mirrorwarp.sim.audit.RandomGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One seed's game, mesh, faults and play, under audit. Run as a program, it prints what a seed comes to. */
final class Trial {
    private static final List<Shedding> POLICIES = List.of(
            new Shedding.Fresh(),
            new Shedding.Off(),
            new Shedding.OnOff(),
            Shedding.IlaRed.PUBLISHED,
            Shedding.IlaRio.PUBLISHED);

    private final Random random;
    private final RandomGame game;
    private final Audit audit = new Audit(this::rules);
    private final List<Audit.Witness> witnesses = new ArrayList<>();
    private final Simulation simulation;
    private final long[] numbers = new long[6];

    Trial(long seed) {
        // The first draws of neighbouring seeds are alike.
        random = new Random(new SplittableRandom(seed).nextLong());
        game = new RandomGame(random);
        List<String> names =
                IntStream.range(0, 1 + random.nextInt(5)).mapToObj(i -> "m" + i).toList();
        names.forEach(name -> witnesses.add(audit.witness(name)));
        double loss = pick(0.0, 0.05, 0.3);
        simulation = Simulation.of(game.builder().build(), names)
                .seed(seed)
                .routes((from, to) -> Route.ofMicros(1_000 + random.nextInt(150_000))
                        .withJitterMicros(pick(0, 5_000, 60_000))
                        .withLoss(loss)
                        .withBurst(pick(1, 1, 4))
                        .withDuplication(pick(0.0, 0.1))
                        .withCorruption(pick(0.0, 0.05)))
                .machines(i -> new Machine(
                        random.nextInt(800_000), (random.nextDouble() - 0.5) * 4e-4, pick(0, 0, 300, 3_000)))
                .settings(i -> random.nextBoolean()
                        ? Settings.DEFAULT
                        : Settings.DEFAULT
                                .with(pick(Scheme.values()))
                                .with(POLICIES.get(random.nextInt(POLICIES.size()))))
                .listeners(witnesses::get)
                .build();
    }

    public static void main(String[] seeds) {
        for (String seed : seeds) {
            System.out.println(new Trial(Long.parseLong(seed)).play().transcript());
        }
    }

    Trial play() {
        assertThat(simulation.runUntilInSync(Duration.ofMinutes(1)))
                .as("the mesh comes up")
                .isTrue();
        for (int step = 0; step < 250; step++) {
            simulation.run(Duration.ofMillis(pick(0, 0, 2, 10, 40)));
            int player = random.nextInt(numbers.length);
            // Now and then through another mirror, or under a number that is spent, as after a failover.
            int home = (random.nextInt(20) == 0 ? random.nextInt(5) : player) % witnesses.size();
            long number = random.nextInt(20) == 0 ? Math.max(1, numbers[player]) : ++numbers[player];
            String room = player == 5 ? "other" : "main";
            simulation.mirror(home).submit(new Command(room, new PlayerId("p" + player), number, game.command(random)));
            if (random.nextInt(100) == 0) {
                simulation.mirror(home).stepClock(Duration.ofMillis(pick(-5_000, -30, 700, 3_600_000)));
            }
        }
        long stamped = audit.unfinal().stream()
                .mapToLong(event -> event.stamp().cut())
                .max()
                .orElse(0);
        assertThat(simulation.runUntil(() -> audit.finalCut() >= stamped, Duration.ofMinutes(2)))
                .as("all becomes final")
                .isTrue();
        long last = audit.finalCut() + 2;
        assertThat(simulation.runUntil(
                        () -> witnesses.stream().allMatch(each -> each.finalCut() >= last), Duration.ofMinutes(2)))
                .as("on every mirror")
                .isTrue();
        return this;
    }

    long count(Counter counter) {
        return simulation.mirrors().stream()
                .mapToLong(mirror -> mirror.count(counter))
                .sum();
    }

    /** The history, and enough of the way there that any other run would differ. */
    String transcript() {
        return audit.hash() + " at " + simulation.time().micros() + " "
                + simulation.mirrors().stream()
                        .map(each -> each.mirror().counters().snapshot())
                        .toList();
    }

    private GameRules rules() {
        return new GameRules(game.builder().build(), simulation::worldSecret);
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
