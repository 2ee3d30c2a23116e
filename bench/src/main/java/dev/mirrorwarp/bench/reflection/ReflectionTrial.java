package dev.mirrorwarp.bench.reflection;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialSpec;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.players.FixedRatePacer;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.client.JoinException;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * Measures how long a player waits to see their own command, with real sockets and 180 ms between Europe and
 * California. For comparison it measures the time until those commands are final, which is the wait if mirrors had to
 * agree first.
 */
public final class ReflectionTrial implements Trial {
    record Move(float x, float y) {}

    private static final Table<PlayerId, Move> POSITION = Table.of("position", PlayerId.class, Move.class);
    private static final Game GAME = Game.builder("reflection")
            .show(POSITION, Audience.room())
            .command(Move.class, (move, world) -> world.put(POSITION, world.player(), move))
            .build();

    private static final int PLAYERS = 30;
    private static final int MOVES_PER_SECOND = 30;
    private static final int ROUND_TRIP_MILLIS = 180;

    private final LocalMesh mesh = new LocalMesh(GAME, hooks -> {});
    private final List<MirrorClient> players = new ArrayList<>();

    public ReflectionTrial(List<String> arguments) throws JoinException, InterruptedException {
        int mirrors = LocalMesh.NAMES.size();
        mesh.setLatencyMillis(ROUND_TRIP_MILLIS);
        DriverThreads.await(
                () -> IntStream.range(0, mirrors)
                        .allMatch(number -> mesh.server(number)
                                .engine()
                                .call(Mirror::isInSync)
                                .join()),
                "the mirrors never met");
        for (int number = 0; number < PLAYERS; number++) {
            players.add(MirrorClient.join(
                    Plan.at(mesh.url(number % mirrors).toString()).room("hall")));
        }
    }

    /** The study of this trial alone. */
    public static void study(Harness harness) throws IOException, InterruptedException {
        harness.inTurn(
                harness.isQuick() ? Schedule.ofSeconds(6, 3, 3, 1) : Schedule.ofSeconds(14, 6, 3, 1),
                TrialSpec.of("reflection", ReflectionTrial.class));
    }

    /** Times count from when each command was due, so a stall of the sender is not hidden. */
    @Override
    public Map<String, Double> round(Duration length) {
        Histogram reflectedMicros = new ConcurrentHistogram(3);
        Histogram finalMicros = new ConcurrentHistogram(3);
        FixedRatePacer pacer = new FixedRatePacer(PLAYERS * MOVES_PER_SECOND);
        int commands = pacer.play(length, number -> {
            players.get(number % PLAYERS).send(new Move(number, 0), receipt -> {
                long micros = (System.nanoTime() - pacer.dueNanos(number)) / 1_000;
                if (receipt.fate() == Receipt.Fate.TENTATIVE) {
                    reflectedMicros.recordValue(micros);
                } else if (receipt.fate() == Receipt.Fate.FINAL) {
                    finalMicros.recordValue(micros);
                }
            });
        });
        DriverThreads.await(() -> finalMicros.getTotalCount() == commands, "some commands never became final");
        Trial.check(reflectedMicros.getTotalCount() >= commands, "some commands were never reflected");
        return Map.of(
                "reflected_p50_ms",
                millis(reflectedMicros, 50),
                "reflected_p99_ms",
                millis(reflectedMicros, 99),
                "final_p50_ms",
                millis(finalMicros, 50),
                "final_p99_ms",
                millis(finalMicros, 99));
    }

    @Override
    public void finish() {
        players.forEach(MirrorClient::close);
        mesh.close();
    }

    private static double millis(Histogram micros, double percentile) {
        return (double) micros.getValueAtPercentile(percentile) / 1_000;
    }
}
