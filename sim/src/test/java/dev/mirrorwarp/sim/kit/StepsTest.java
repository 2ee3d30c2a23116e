package dev.mirrorwarp.sim.kit;

import static dev.mirrorwarp.sim.kit.RaceGame.COUNT;
import static dev.mirrorwarp.sim.kit.RaceGame.DISTANCE;
import static dev.mirrorwarp.sim.kit.RaceGame.GO;
import static dev.mirrorwarp.sim.kit.RaceGame.IDLE;
import static dev.mirrorwarp.sim.kit.RaceGame.JUMP;
import static dev.mirrorwarp.sim.kit.RaceGame.JUMPING;
import static dev.mirrorwarp.sim.kit.RaceGame.STICKS;
import static dev.mirrorwarp.sim.kit.RaceGame.count;
import static dev.mirrorwarp.sim.kit.RaceGame.game;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.sim.kit.RaceGame.Jumped;
import dev.mirrorwarp.sim.kit.RaceGame.Reset;
import dev.mirrorwarp.sim.kit.RaceGame.Stick;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.Ticks;
import dev.mirrorwarp.wire.client.Blend;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps and inputs, as a game's own tests would see them. */
class StepsTest {
    record Keys(int mask) {}

    private static final Blend<Double> LINEAR = (from, to, share) -> from + (to - from) * share;
    private static final double[][] FAR = {{0, 93, 227}, {93, 0, 150}, {227, 150, 0}};

    private TestMesh mesh;

    @Test
    void stepsRunAtTheirRateWhileSomeoneIsConnected() {
        TestPlayer ada = start(game()).join("ada", 0);
        mesh.run(ofSeconds(1));
        int before = steps();
        mesh.run(ofSeconds(10));
        assertThat(steps() - before).isEqualTo(600);

        ada.setInput(GO);
        ada.leave();
        mesh.settle();
        int last = steps();
        mesh.run(ofSeconds(5));
        assertThat(steps()).isEqualTo(last);
        assertThat(mesh.state().scan(STICKS)).isEmpty();

        mesh.join("bo", 1);
        mesh.run(ofSeconds(2));
        assertThat(steps()).isGreaterThan(last + 60);
    }

    @Test
    void anInputHoldsUntilTheNext() {
        TestPlayer ada = start(game()).join("ada", 0);
        hold(ada, GO, 2_000);
        mesh.settle();

        assertThat(distance(ada)).isCloseTo(120, within(1.0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBunchMovesThePlayerAsFarAsItWouldHaveOnTime(boolean analog) {
        TestPlayer ada = start(game()).join("ada", 0);
        ada.stall(ofMillis(210));
        for (int frame = 0; frame < 12; frame++) {
            ada.setInput(new Stick(analog ? 1 + frame * 1e-4f : 1, false));
            mesh.run(Duration.ofNanos(16_666_667));
        }
        ada.setInput(IDLE);
        mesh.run(ofSeconds(1));
        mesh.settle();

        assertThat(distance(ada)).isCloseTo(12, within(1.1));
    }

    @Test
    void afterALongStallThePlayerCatchesUp() {
        TestPlayer ada = start(game()).join("ada", 0);
        ada.stall(ofMillis(500));
        for (int frame = 1; frame <= 90; frame++) {
            ada.setInput(new Stick(frame, false));
            mesh.run(Duration.ofNanos(16_666_667));
        }

        assertThat(ada.sees(STICKS).get(ada.id()).throttle()).isGreaterThanOrEqualTo(88);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 550})
    void noTapIsLostOrDoubled(int stallMillis) {
        TestPlayer ada = start(game())
                .visit("ada", TestMesh.ROOM)
                .link(ofMillis(30), ofMillis(25))
                .join(0);
        mesh.loss(0.05);
        Random random = new Random(stallMillis);
        for (int tap = 0; tap < 40; tap++) {
            if (tap % 10 == 0) {
                ada.stall(ofMillis(stallMillis));
            }
            ada.setInput(new Stick(random.nextFloat(), true));
            for (int millis = 0; millis < 120; millis++) {
                ada.setInput(new Stick(random.nextFloat() - 0.5f, false));
                mesh.run(ofMillis(1));
            }
        }
        mesh.run(ofSeconds(2));

        assertThat(mesh.effects(Jumped.class)).hasSize(40);
        assertThat(mesh.state().get(COUNT, "landings")).isEqualTo(40);
    }

    @Test
    void aFastClientGainsNothing() {
        TestPlayer ada = start(game().inputDelay(ofMillis(100))).join("ada", 0);
        mesh.run(ofSeconds(5));
        long tick = new Ticks(60).at(mesh.time().toNanos() / 1_000);
        for (int i = 0; i < 200; i++) {
            inject(ada, tick - 200 + i, new Stick(1 - i * 1e-6f, false));
        }
        mesh.run(ofMillis(100));
        assertThat(ada.sees(DISTANCE).get(ada.id()))
                .as("it cannot get round the delay")
                .isZero();

        mesh.run(ofSeconds(1));
        assertThat(ada.sees(DISTANCE).get(ada.id())).isBetween(58.0, 61.0);
    }

    @Test
    void aRepeatedOrOvertakenInputIsIgnored() {
        TestPlayer ada = start(game()).join("ada", 0);
        long tick = new Ticks(60).at(mesh.time().toNanos() / 1_000) + 3;
        inject(ada, tick, JUMP);
        inject(ada, tick + 1, IDLE);
        inject(ada, tick, JUMP);
        inject(ada, tick + 1, JUMP);
        mesh.run(ofSeconds(1));

        assertThat(mesh.effects(Jumped.class)).hasSize(1);
    }

    @Test
    void aClientOverTheRateLimitIsLeftWithItsLastInput() {
        TestPlayer ada = start(game()).join("ada", 0);
        for (int i = 0; i < 1_000; i++) {
            inject(ada, i, new Stick(i == 999 ? 7 : 1 + i % 2, false));
        }
        mesh.run(ofSeconds(1));

        assertThat(mesh.state().get(STICKS, ada.id()).throttle()).isEqualTo(7);
    }

    @Test
    void anInputThatItsRecordRefusesIsDroppedAndReported() {
        TestPlayer ada = start(game()).join("ada", 0);
        Bytes tooHard =
                new ByteWriter().fixed32(Float.floatToIntBits(101)).bool(false).toBytes();
        ada.device().sockets().get(0).inject(new ClientMessage.Input(1, tooHard).encode());

        assertThatThrownBy(() -> mesh.run(ofSeconds(1)))
                .hasMessageContaining("the home refused an input")
                .hasMessageContaining("too hard");
        mesh.run(ofSeconds(1));
        assertThat(mesh.state().scan(STICKS)).isEmpty();
        assertThatThrownBy(() -> ada.setInput(new Stick(Float.NaN, false))).hasMessageContaining("NaN");
        assertThatThrownBy(() -> ada.setInput(new Reset())).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void anInputThatChangesNothingRunsNoStepAgain() {
        start(game()).latency(FAR);
        TestPlayer ada = mesh.join("ada", 0);
        mesh.join("bo", 2);
        ada.setInput(GO);
        mesh.run(ofSeconds(2));
        mesh.resetCounts();
        for (int i = 0; i < 30; i++) {
            inject(ada, new Ticks(60).at(mesh.time().toNanos() / 1_000) + 3, GO);
            mesh.run(ofMillis(50));
        }

        assertThat(runsPerStep(2)).isEqualTo(1);
    }

    @Test
    void stepsRunOnceWhereNobodySeesThemAndUnderFourTimesElsewhere() {
        start(game().inputDelay(Duration.ZERO)).latency(FAR);
        List<TestPlayer> players = List.of(mesh.join("ada", 0), mesh.join("bo", 2));
        mesh.run(ofSeconds(2));
        mesh.resetCounts();
        for (int frame = 0; frame < 600; frame++) {
            int throttle = frame % 50;
            players.forEach(player -> player.setInput(new Stick(throttle, false)));
            mesh.run(ofMillis(17));
        }

        assertThat(runsPerStep(1)).isEqualTo(1);
        assertThat(runsPerStep(0)).isBetween(2.0, 4.0);
        assertThat(runsPerStep(2)).isBetween(2.0, 4.0);
    }

    @Test
    void theDelayFollowsTheRoomsGeography() {
        start(game()).latency(new double[][] {{0, 20, 227}, {20, 0, 227}, {227, 227, 0}});
        mesh.run(ofSeconds(5));
        TestPlayer ada = mesh.join("ada", 0);
        mesh.join("bo", 0);
        mesh.run(ofSeconds(1));
        assertThat(ada.inputDelay()).isZero();

        TestPlayer near = mesh.join("cy", 1);
        mesh.run(ofSeconds(1));
        assertThat(ada.inputDelay()).isBetween(ofMillis(10), ofMillis(11));
        mesh.resetCounts();
        hold(near, GO, 500);
        mesh.run(ofSeconds(1));
        assertThat(ada.corrections(DISTANCE)).isEmpty();

        TestPlayer far = mesh.join("di", 2);
        mesh.run(ofSeconds(1));
        assertThat(ada.inputDelay()).isEqualTo(ofMillis(33));

        near.leave();
        far.leave();
        mesh.settle();
        assertThat(ada.inputDelay()).isZero();
    }

    @Test
    void aLateInputIsSeenAsOneCorrectionAndDrawnWithoutAJump() {
        start(game()).latency(FAR);
        TestPlayer ada = mesh.join("ada", 0);
        TestPlayer bo = mesh.join("bo", 2);
        mesh.run(ofSeconds(2));
        ada.draws(DISTANCE, LINEAR);
        mesh.resetCounts();

        bo.setInput(GO);
        List<Double> drawn = film(ada, bo, 60);

        assertThat(ada.corrections(DISTANCE)).singleElement().satisfies(jump -> {
            assertThat(jump.key()).isEqualTo(bo.id());
            assertThat(jump.after() - jump.before()).isBetween(4.0, 5.0);
        });
        assertThat(bo.corrections(DISTANCE)).isEmpty();
        assertThat(moves(drawn)).allSatisfy(move -> assertThat(move).isBetween(0.0, 1.7));
        assertThat(moves(drawn).get(58)).isCloseTo(1, within(0.01));
    }

    @Test
    void predictionShowsAFarPlayerTheirInputAtOnceAndIsNotCorrected() {
        TestPlayer ada = start(game())
                .visit("ada", TestMesh.ROOM)
                .link(ofMillis(200), Duration.ZERO)
                .predictSteps()
                .join(0);
        mesh.run(ofSeconds(1));
        ada.setInput(GO);
        List<Double> drawn = film(ada, ada, 6);
        assertThat(ada.sees(DISTANCE).get(ada.id())).isZero();
        assertThat(drawn.get(5)).isBetween(5.0, 7.0);

        ada.setInput(IDLE);
        mesh.settle();
        assertThat(ada.draws(DISTANCE, LINEAR).get(ada.id())).isEqualTo(distance(ada));
        assertThat(ada.corrections(DISTANCE)).isEmpty();
    }

    @Test
    void aPredictionThatMissedAnothersInputIsBlended() {
        TestPlayer ada = start(game())
                .visit("ada", TestMesh.ROOM)
                .link(ofMillis(100), Duration.ZERO)
                .predictSteps()
                .join(0);
        TestPlayer bo = mesh.join("bo", 0);
        mesh.run(ofSeconds(1));
        ada.draws(DISTANCE, LINEAR);

        bo.setInput(GO);
        List<Double> drawn = film(ada, bo, 60);

        assertThat(ada.corrections(DISTANCE))
                .singleElement()
                .satisfies(jump -> assertThat(jump.after() - jump.before()).isBetween(6.0, 9.0));
        assertThat(moves(drawn)).allSatisfy(move -> assertThat(move).isBetween(0.0, 2.0));
    }

    @Test
    void aKeyStaysDownAcrossAFailoverAndCommandsMixIn() {
        TestPlayer ada = start(game()).join("ada", 0);
        ada.setInput(GO);
        mesh.run(ofSeconds(1));
        mesh.crash(0);
        mesh.run(ofSeconds(5));
        ada.send(new Reset());
        mesh.run(ofSeconds(1));
        ada.setInput(IDLE);
        mesh.settle();

        assertThat(distance(ada)).isCloseTo(60, within(2.0));
    }

    @Test
    void inputsThatWereWaitingDoNotOutliveTheirConnection() {
        TestPlayer ada = start(game()).join("ada", 0);
        ada.stall(ofMillis(250));
        for (int i = 0; i < 5; i++) {
            ada.setInput(i % 2 == 0 ? GO : IDLE);
            mesh.run(ofMillis(50));
        }
        mesh.run(ofMillis(15));
        ada.dropConnection();
        ada.setInput(IDLE);
        mesh.run(ofSeconds(3));

        assertThat(mesh.state().get(STICKS, ada.id())).isEqualTo(IDLE);
    }

    @Test
    void aBitOfAMaskIsAButtonToo() {
        Table<PlayerId, Keys> keys =
                Table.of("keys", PlayerId.class, Keys.class).orElse(new Keys(0));
        PlayerId id = new PlayerId("ada");
        TestPlayer ada = start(Game.builder("mask")
                        .table(COUNT)
                        .step(60, keys, world -> count("mask " + world.get(keys, id).mask, world)))
                .join("ada", 0);
        ada.stall(ofMillis(550));
        for (int tap = 0; tap < 10; tap++) {
            ada.setInput(new Keys(3));
            ada.setInput(new Keys(1));
            mesh.run(ofMillis(60));
        }
        mesh.run(ofSeconds(2));

        assertThat(mesh.state().get(COUNT, "mask 3")).isGreaterThanOrEqualTo(10);
    }

    @Test
    void aSlowStepGetsAFreshStickAndHoldsUpNoCommand() {
        TestPlayer ada = start(Game.builder("slow")
                        .show(DISTANCE, Audience.room())
                        .table(COUNT)
                        .command(Reset.class, (reset, world) -> world.put(DISTANCE, world.player(), world.random()))
                        .step(
                                5,
                                STICKS,
                                world -> world.put(COUNT, "age", (int)
                                        (world.time().toMillis()
                                                - (long) -world.get(STICKS, new PlayerId("ada"))
                                                        .throttle()))))
                .join("ada", 0);
        int[] updates = {0};
        ada.onUpdate(() -> updates[0]++);
        for (int frame = 0; frame < 300; frame++) {
            ada.setInput(new Stick(-mesh.time().toMillis(), false));
            ada.send(new Reset());
            mesh.run(ofMillis(10));
        }

        assertThat(mesh.state().get(COUNT, "age")).isLessThan(50);
        assertThat(updates[0]).isBetween(150, 182);
    }

    @Test
    void aSpectatorIsToldOfCorrectionsToo() {
        start(game().spectators(ofSeconds(1))).latency(FAR);
        TestPlayer bo = mesh.join("bo", 2);
        mesh.run(ofSeconds(1));
        TestPlayer eve = mesh.visit("eve", TestMesh.ROOM).watch(0);
        mesh.run(ofSeconds(3));
        eve.draws(DISTANCE, LINEAR);
        mesh.resetCounts();

        bo.setInput(GO);
        List<Double> drawn = film(eve, bo, 120);

        assertThat(eve.corrections(DISTANCE)).hasSize(1);
        assertThat(moves(drawn)).allSatisfy(move -> assertThat(move).isBetween(0.0, 3.0));
    }

    @Test
    void aCorrectionShowsNothingFromBeforeARowCameIntoSight() {
        Index<PlayerId, Double, Boolean> everyone = Index.of(DISTANCE, Boolean.class, (player, distance) -> true);
        start(Game.builder("fog")
                        .table(COUNT)
                        .table(JUMPING)
                        .step(60, STICKS, RaceGame::step)
                        .showNear(
                                everyone,
                                (player, state) -> state.get(COUNT, player.name()) > 0 ? List.of(true) : List.of())
                        .command(
                                Reset.class,
                                (look, world) -> count(world.player().name(), world))
                        .onJoin(world -> world.put(DISTANCE, world.player(), 0.0)))
                .latency(ofMillis(600));
        TestPlayer ada = mesh.join("ada", 0);
        TestPlayer bo = mesh.join("bo", 2);
        mesh.run(ofSeconds(5));
        List<Long> revisedMicros = new ArrayList<>();
        ada.device().tap(message -> {
            if (ServerMessage.decode(message) instanceof ServerMessage.Update update) {
                update.ops().stream()
                        .filter(Op.Revised.class::isInstance)
                        .forEach(op -> revisedMicros.add(update.gameMicros() - ((Op.Revised) op).agoMicros()));
            }
        });

        bo.setInput(GO);
        mesh.run(ofMillis(200));
        long lookedMicros = mesh.time().toNanos() / 1_000;
        ada.send(new Reset());
        mesh.run(ofSeconds(1));

        assertThat(revisedMicros).isNotEmpty().allMatch(micros -> micros >= lookedMicros);
    }

    @Test
    void aTeleportIsNotBlendedEvenWhileACorrectionFades() {
        start(game()).latency(FAR);
        TestPlayer ada = mesh.join("ada", 0);
        TestPlayer bo = mesh.join("bo", 2);
        Blend<Double> blend = LINEAR.unless((from, to) -> Math.abs(to - from) > 50);

        hold(bo, new Stick(100, false), 100);
        mesh.settle();
        double far = distance(bo);
        ada.draws(DISTANCE, blend);

        bo.setInput(GO);
        mesh.run(ofMillis(100));
        bo.send(new Reset());
        for (int frame = 0; frame < 30; frame++) {
            mesh.run(ofMillis(17));
            assertThat(ada.draws(DISTANCE, blend).get(bo.id()))
                    .matches(at -> (at >= 0 && at < 35) || (at >= far && at < far + 15));
        }
    }

    @Test
    void settlingWaitsForInputs() {
        TestPlayer ada = start(game().inputDelay(ofMillis(900))).join("ada", 0);
        ada.stall(ofMillis(500));
        ada.setInput(JUMP);
        ada.setInput(IDLE);
        mesh.settle();

        assertThat(mesh.effects(Jumped.class)).hasSize(1);
    }

    @Test
    void aRuleCannotOverwriteAnInput() {
        TestPlayer ada = start(game().command(Keys.class, (keys, world) -> world.put(STICKS, world.player(), IDLE)))
                .join("ada", 0);
        ada.send(new Keys(0));

        assertThatThrownBy(mesh::settle).hasMessageContaining("rules only read");
    }

    @Test
    void aStepThatThrowsChangesNothingAndTheNextRuns() {
        start(Game.builder("race").table(COUNT).step(10, STICKS, world -> {
                    count("steps", world);
                    if (world.time().toMillis() % 1_000 == 0) {
                        throw world.reject("on the second");
                    }
                }))
                .join("ada", 0);
        mesh.run(ofSeconds(1));
        int before = steps();
        mesh.run(ofSeconds(10));

        assertThat(steps() - before).isEqualTo(90);
    }

    @Test
    void contradictionsAreRefused() {
        assertThatThrownBy(() -> Game.builder("race").step(241, STICKS, world -> {}))
                .hasMessageContaining("1 to 240");
        assertThatThrownBy(() -> Game.builder("race").inputDelay(ofMillis(1))).hasMessageContaining("needs a step");
        assertThatThrownBy(() -> game().step(30, STICKS, world -> {})).hasMessageContaining("one step");
        assertThatThrownBy(() -> game().inputDelay(ofMillis(2), ofMillis(1))).hasMessageContaining("over the most");
    }

    @Test
    void inputsBringNoUpdatesBetweenSteps() {
        TestPlayer ada = start(game(20)).join("ada", 0);
        mesh.run(ofSeconds(2));
        List<ServerMessage> heard = new ArrayList<>();
        ada.device().tap(message -> heard.add(ServerMessage.decode(message)));

        for (int input = 0; input < 50; input++) {
            ada.setInput(input % 2 == 0 ? GO : IDLE);
            mesh.run(ofMillis(100));
        }

        assertThat(heard).filteredOn(ServerMessage.Update.class::isInstance).hasSize(100);
    }

    private TestMesh start(Game.Builder game) {
        mesh = TestMesh.of(game.build());
        return mesh;
    }

    private void hold(TestPlayer player, Stick stick, int millis) {
        player.setInput(stick);
        mesh.run(ofMillis(millis));
        player.setInput(IDLE);
    }

    /** Where one player draws another in each of the next frames. */
    private List<Double> film(TestPlayer viewer, TestPlayer subject, int frames) {
        List<Double> drawn = new ArrayList<>();
        while (drawn.size() < frames) {
            mesh.run(Duration.ofNanos(16_666_667));
            drawn.add(viewer.draws(DISTANCE, LINEAR).get(subject.id()));
        }
        return drawn;
    }

    private static List<Double> moves(List<Double> places) {
        return IntStream.range(1, places.size())
                .mapToObj(i -> places.get(i) - places.get(i - 1))
                .toList();
    }

    private static void inject(TestPlayer player, long tick, Stick stick) {
        player.device()
                .sockets()
                .get(0)
                .inject(new ClientMessage.Input(tick, Codec.of(Stick.class).encode(stick)).encode());
    }

    private int steps() {
        return mesh.state().get(COUNT, "steps");
    }

    private double distance(TestPlayer player) {
        return mesh.state().get(DISTANCE, player.id());
    }

    private double runsPerStep(int mirror) {
        return mesh.runs(mirror).get("step").perEvent();
    }
}
