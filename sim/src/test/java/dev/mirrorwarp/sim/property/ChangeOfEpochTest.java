package dev.mirrorwarp.sim.property;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.sim.Machine;
import dev.mirrorwarp.sim.Route;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.audit.Audit;
import dev.mirrorwarp.sim.audit.RandomGame;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Dense overwrites, while a mirror is lost from a history that is complete but not final, and strategies are switched. */
class ChangeOfEpochTest {
    private static final List<String> NAMES = List.of("a", "b", "c");

    @ParameterizedTest
    @MethodSource("seeds")
    void everyFinalCutIsThatOfOneMachine(long seed) {
        Play play = new Play(seed);

        play.loseAMirror();

        assertThat(play.mesh.mirror(0).mirror().view().epoch()).isGreaterThan(1);
    }

    static LongStream seeds() {
        return LongStream.rangeClosed(1, 60);
    }

    /** Its audit throws at the first final cut that is wrong. */
    private static final class Play {
        final Simulation mesh;
        private final Random random;
        private final RandomGame game;
        private final Audit audit = new Audit(this::rules);
        private final boolean switching;
        private final long[] numbers = new long[4];

        Play(long seed) {
            random = new Random(new SplittableRandom(seed).nextLong());
            game = new RandomGame(random);
            switching = seed % 2 == 0;
            double loss = pick(0, 5, 25) / 100.0;
            mesh = Simulation.of(game.builder().build(), NAMES)
                    .seed(seed)
                    .routes((from, to) -> Route.ofMicros(500 + random.nextInt(pick(5_000, 80_000)))
                            .withJitterMicros(pick(0, 5_000, 30_000))
                            .withLoss(loss))
                    .machines(mirror -> new Machine(random.nextInt(800_000), 0, pick(0, 0, 100)))
                    .listeners(mirror -> audit.witness(NAMES.get(mirror)))
                    .build();
        }

        void loseAMirror() {
            awaitWhole(0);
            act(60);
            int victim = random.nextInt(3);
            int deaf = (victim + 1 + random.nextInt(2)) % 3;
            if (random.nextBoolean()) {
                mesh.tap((from, to, datagram) -> from != victim || to != deaf);
            } else {
                mesh.mirror(random.nextInt(3)).setDiskLatency(Duration.ofMillis(600));
            }
            act(120);
            if (random.nextInt(3) == 0) {
                mesh.mirror(victim).leave();
            } else {
                mesh.mirror(victim).crash();
            }
            act(60);
            mesh.tap((from, to, datagram) -> true);
            mesh.mirrors().forEach(mirror -> mirror.setDiskLatency(Duration.ZERO));
            mesh.run(Duration.ofMillis(1_200));
            act(100);
            if (mesh.mirror(victim).isUp()) {
                mesh.mirror(victim).crash();
            }
            mesh.mirror(victim).start();
            act(200);
            awaitWhole(0);
            awaitWhole(Cuts.reachedAt(mesh.mirror(0).mirror().gameMicros()) + 3);
        }

        /** Players mostly keep to one home, and now and then repeat a number. */
        private void act(int steps) {
            for (int step = 0; step < steps; step++) {
                mesh.run(Duration.ofMillis(pick(0, 1, 3, 12)));
                int player = random.nextInt(numbers.length);
                SimulatedMirror home = mesh.mirror((random.nextInt(15) == 0 ? random.nextInt(3) : player) % 3);
                if (!home.isUp()) {
                    continue;
                }
                Record command = game.command(random);
                for (int left = pick(1, 1, 3); left > 0; left--) {
                    long number = random.nextInt(20) == 0 ? Math.max(1, numbers[player]) : ++numbers[player];
                    home.submit(new Command("main", new PlayerId("p" + player), number, command));
                }
                if (switching && random.nextInt(25) == 0) {
                    Scheme scheme = random.nextBoolean()
                            ? Scheme.VERSIONED
                            : List.of(Scheme.values()).get(random.nextInt(3));
                    Settings next =
                            Settings.DEFAULT.with(scheme).with(Shedding.all().get(random.nextInt(5)));
                    home.serve((mirror, now) -> mirror.reconfigure(next));
                }
            }
        }

        private void awaitWhole(long finalCut) {
            BooleanSupplier whole = () -> mesh.mirrors().stream()
                    .allMatch(each -> each.isUp()
                            && each.mirror().isInSync()
                            && each.mirror().lastFinal().number() >= finalCut);
            assertThat(mesh.runUntil(whole, Duration.ofSeconds(90)))
                    .as("whole, with cut %d final", finalCut)
                    .isTrue();
        }

        private GameRules rules() {
            return new GameRules(game.builder().build(), mesh::worldSecret);
        }

        private int pick(int... choices) {
            return choices[random.nextInt(choices.length)];
        }
    }
}
