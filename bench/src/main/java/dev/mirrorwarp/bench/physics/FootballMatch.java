package dev.mirrorwarp.bench.physics;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.football.Driver;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.sim.kit.TestMesh;
import dev.mirrorwarp.sim.kit.TestPlayer;
import dev.mirrorwarp.sim.kit.TestVisit;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Bots play football in the test kit, which also holds every mirror's history against one machine's. */
final class FootballMatch {
    /** Where the mirrors are, and each player's home and round trip to it. */
    @SuppressWarnings("ArrayRecordComponent") // The test kit takes the table in this form.
    record Layout(double[][] roundTripMillis, List<Seat> seats, double loss) {}

    record Seat(int mirror, Duration roundTrip) {}

    /**
     * What one match measured.
     *
     * @param runsPerStep by mirror
     * @param inputMillis for each player and each of their inputs, until the update of the first step that used it
     * @param jumpMetres each correction of the ball, on the clients that predict
     */
    record Figures(
            List<Double> runsPerStep,
            List<List<Double>> inputMillis,
            double inputDelayMillis,
            List<Double> jumpMetres,
            double playerMinutes,
            int goals,
            double clientBytesPerSecond) {}

    /** Predicting is most of a match's cost, and a larger team would only repeat the same views. */
    private static final int MAX_PREDICTING = 9;

    private static final Duration WARM_UP = Duration.ofSeconds(3);
    private static final Duration SLICE = Duration.ofMillis(1);

    private final TestMesh mesh;
    private final List<MatchBot> bots = new ArrayList<>();
    private final int mirrors;

    private FootballMatch(TestMesh mesh, Layout layout, long seed) {
        mirrors = layout.roundTripMillis.length;
        this.mesh = mesh;
        mesh.latency(layout.roundTripMillis);
        // The mirrors' clocks and round trips take a moment to follow.
        mesh.run(Duration.ofSeconds(10));
        mesh.loss(layout.loss);
        SplittableRandom random = new SplittableRandom(seed);
        for (Seat seat : layout.seats) {
            TestVisit visit = mesh.visit("player " + bots.size(), TestMesh.ROOM).link(seat.roundTrip, Duration.ZERO);
            TestPlayer player = (bots.size() < MAX_PREDICTING ? visit.predictSteps() : visit).join(seat.mirror);
            // Players are dealt out over an odd number of regions, as a rule, so each region gets both devices.
            bots.add(new MatchBot(
                    player,
                    bots.size() % 2 == 0 ? Driver.Device.KEYBOARD : Driver.Device.GAMEPAD,
                    random.split(),
                    mesh::time));
        }
    }

    static Figures play(Game game, Layout layout, long seed, Duration length) {
        return new FootballMatch(TestMesh.of(game, layout.roundTripMillis.length, seed), layout, seed).measure(length);
    }

    static void record(Layout layout, long seed, Duration length, Path file) throws IOException {
        TestMesh mesh = TestMesh.recording(Football.game(), layout.roundTripMillis.length, seed);
        new FootballMatch(mesh, layout, seed).run(length);
        mesh.saveRecording(TestMesh.ROOM, file);
    }

    private Figures measure(Duration length) {
        run(WARM_UP);
        mesh.resetCounts();
        bots.forEach(bot -> bot.timer.takeMillis());
        long bytesBefore = receivedBytes();
        run(length);
        List<MatchBot> predicting = bots.subList(0, Math.min(bots.size(), MAX_PREDICTING));
        return new Figures(
                IntStream.range(0, mirrors)
                        .mapToObj(mirror ->
                                requireNonNull(mesh.runs(mirror).get("step")).perEvent())
                        .toList(),
                bots.stream().map(bot -> bot.timer.takeMillis()).toList(),
                bots.stream()
                        .mapToLong(bot -> bot.player.inputDelay().toMillis())
                        .average()
                        .orElseThrow(),
                predicting.stream()
                        .flatMap(bot -> bot.player.corrections(Football.BALL).stream())
                        .map(jump -> Math.hypot(
                                jump.after().x() - jump.before().x(),
                                jump.after().y() - jump.before().y()))
                        .toList(),
                predicting.size() * (double) length.toMillis() / 60_000,
                mesh.effects(Football.Goal.class).size(),
                (double) (receivedBytes() - bytesBefore) / bots.size() / (double) length.toSeconds());
    }

    private long receivedBytes() {
        return bots.stream().mapToLong(bot -> bot.player.receivedBytes()).sum();
    }

    private void run(Duration length) {
        for (long slice = length.dividedBy(SLICE); slice > 0; slice--) {
            mesh.run(SLICE);
            bots.forEach(MatchBot::play);
        }
    }
}
