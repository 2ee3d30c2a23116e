package dev.mirrorwarp.sim.players;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.sim.Machine;
import dev.mirrorwarp.sim.Route;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.sim.SimulatedSocket;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.audit.Audit;
import dev.mirrorwarp.sim.audit.RandomGame;
import dev.mirrorwarp.wire.client.Effect;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.client.Receipt.Fate;
import dev.mirrorwarp.wire.client.Status;
import dev.mirrorwarp.wire.client.View;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Players of a random game drop, stall and fail over at random. {@code -Dseeds=2000} tries more. */
class RandomPlayersTest {
    record Note(int serial) {}

    record Notes(List<Integer> serials) {}

    record Noted(PlayerId player, int serial) {}

    /** Stops the game's timers, so that there is a last state to compare. */
    record Hush() {}

    private static final Table<PlayerId, Notes> NOTES =
            Table.of("notes", PlayerId.class, Notes.class).orElse(new Notes(List.of()));
    private static final List<String> NAMES = List.of("A", "B", "C");

    private final Audit audit = new Audit(this::rules);
    private Random random;
    private Simulation simulation;

    /** One player, and what they were told. */
    private final class Subject {
        final PlayerId id;
        final SimulatedPlayer driver;
        final List<List<Receipt>> notes = new ArrayList<>();
        final List<List<Receipt>> others = new ArrayList<>();
        final List<Effect<Noted>> effects = new ArrayList<>();
        boolean missedEffects;

        Subject(int number) {
            id = new PlayerId("p" + number);
            List<Integer> distances =
                    random.ints(NAMES.size(), 1_000, 80_000).boxed().toList();
            Plan plan = Plan.at(NAMES)
                    .room("main")
                    .token(id.name())
                    .onEffect(Noted.class, effects::add)
                    .onMissedEffects(() -> missedEffects = true);
            driver = simulation.player(plan, mirror -> distances.get(NAMES.indexOf(mirror)));
        }

        List<Integer> finalSerials() {
            return IntStream.range(0, notes.size())
                    .filter(serial -> notes.get(serial).stream().anyMatch(receipt -> receipt.fate() == Fate.FINAL))
                    .boxed()
                    .toList();
        }
    }

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("seeds", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void playersEndWithTheFinalStateAndTrueReceipts(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        RandomGame game = new RandomGame(random);
        double loss = random.nextBoolean() ? 0 : 0.1;
        simulation = Simulation.of(withNotes(game.builder()).build(), NAMES)
                .seed(seed)
                .routes((from, to) -> Route.ofMicros(1_000 + random.nextInt(150_000))
                        .withJitterMicros(20_000)
                        .withLoss(loss))
                .machines(mirror -> new Machine(
                        random.nextInt(800_000), (random.nextDouble() - 0.5) * 4e-4, 300L * random.nextInt(2)))
                .listeners(mirror -> audit.witness(NAMES.get(mirror)))
                .build();
        // They start before the mesh is up.
        List<Subject> subjects = IntStream.range(0, 4).mapToObj(Subject::new).toList();
        await(() ->
                subjects.stream().allMatch(subject -> subject.driver.player().status() == Status.PLAYING));
        simulation.run(Duration.ofSeconds(1));

        for (int step = 0; step < 400; step++) {
            Subject subject = subjects.get(random.nextInt(subjects.size()));
            if (random.nextInt(12) == 0) {
                disturb(subject.driver);
            } else if (random.nextBoolean()) {
                subject.notes.add(subject.driver.send(new Note(subject.notes.size())));
            } else {
                subject.others.add(subject.driver.send(game.command(random)));
            }
            simulation.run(Duration.ofMillis(random.nextInt(50)));
        }
        subjects.forEach(subject -> NAMES.forEach(subject.driver::reach));
        await(() ->
                subjects.stream().allMatch(subject -> subject.driver.player().pending() == 0));
        // A timer that was already set may start a repeating one again.
        for (int round = 0; round < 40; round++) {
            subjects.get(round % subjects.size()).driver.send(new Hush());
            simulation.run(Duration.ofMillis(200));
        }
        simulation.run(Duration.ofSeconds(8));

        subjects.forEach(subject -> expectTheTruth(subject, subjects));
    }

    private static Game.Builder withNotes(Game.Builder game) {
        return game.show(NOTES, Audience.owner())
                .effect(Noted.class)
                .command(
                        Note.class,
                        (note, home) ->
                                (note.serial + home.find(RandomGame.PLAIN, 1).orElse(0L)) % 7 != 0,
                        (note, world) -> {
                            if ((note.serial + world.find(RandomGame.PLAIN, 0).orElse(0L)) % 5 == 0) {
                                throw world.reject("unlucky");
                            }
                            List<Integer> serials = new ArrayList<>(world.get(NOTES, world.player()).serials);
                            serials.add(note.serial);
                            world.put(NOTES, world.player(), new Notes(serials));
                            world.emit(Audience.room(), new Noted(world.player(), note.serial));
                        })
                .command(
                        Hush.class,
                        (hush, world) -> IntStream.range(0, 4).forEach(timer -> world.cancel("timer " + timer)));
    }

    private void disturb(SimulatedPlayer player) {
        String mirror = NAMES.get(random.nextInt(NAMES.size()));
        switch (random.nextInt(6)) {
            case 0 -> player.sockets().forEach(SimulatedSocket::drop);
            case 1 -> player.sockets().forEach(SimulatedSocket::deafen);
            case 2 -> player.sockets().forEach(socket -> socket.stall(random.nextBoolean()));
            case 3 -> player.cutOff(mirror);
            case 4 -> player.reach(mirror);
            default -> player.freeze(Duration.ofMillis(random.nextInt(3_000)));
        }
    }

    private void expectTheTruth(Subject subject, List<Subject> all) {
        State state = new StateReader(rules(), audit.room("main"));
        View view = subject.driver.player().view();
        long parity = state.find(RandomGame.PLAIN, 0).orElse(0L) & 1;
        Map<Integer, Long> near = new TreeMap<>(state.scan(RandomGame.SORTED));
        near.values().removeIf(value -> (value & 1) != parity);
        assertThat(subject.driver.player().status()).isEqualTo(Status.PLAYING);
        assertThat(view.scan(RandomGame.PLAIN)).isEqualTo(state.scan(RandomGame.PLAIN));
        assertThat(view.scan(RandomGame.SORTED)).isEqualTo(near);
        assertThat(view.scan(NOTES)).isEqualTo(Map.of(subject.id, new Notes(subject.finalSerials())));
        assertThat(state.get(NOTES, subject.id).serials).isEqualTo(subject.finalSerials());

        assertThat(Stream.concat(subject.notes.stream(), subject.others.stream()))
                .allSatisfy(receipts -> assertThat(
                                receipts.stream().map(Receipt::fate).toList().toString())
                        .matches("\\[(TENTATIVE, )?(FINAL|REFUSED)]"));

        assertThat(subject.missedEffects).isFalse();
        for (Subject other : all) {
            assertThat(subject.effects.stream()
                            .filter(effect -> effect.stage() == Effect.Stage.FINAL
                                    && effect.value().player.equals(other.id))
                            .map(effect -> effect.value().serial))
                    .isEqualTo(other.finalSerials());
        }
        Set<Id> tentative = new HashSet<>();
        for (Effect<Noted> effect : subject.effects) {
            boolean known = effect.stage() == Effect.Stage.TENTATIVE
                    ? !tentative.add(effect.id())
                    : tentative.remove(effect.id());
            assertThat(effect.isNew()).isEqualTo(!known);
        }
        assertThat(tentative).isEmpty();
    }

    private void await(BooleanSupplier condition) {
        assertThat(simulation.runUntil(condition, Duration.ofMinutes(1))).isTrue();
    }

    private GameRules rules() {
        return simulation.mirror(0).mirror().rules();
    }
}
