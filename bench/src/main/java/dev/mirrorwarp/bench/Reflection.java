package dev.mirrorwarp.bench;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.client.JoinException;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.core.Mirror;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * How long a player waits to see their own command, with real sockets and 180 ms between Europe and California. Beside it
 * stands the time until the same commands are final, which is what they would wait if mirrors had to agree first.
 */
public final class Reflection {
    record Move(float x, float y) {}

    private static final Table<PlayerId, Move> POSITION = Table.of("position", PlayerId.class, Move.class);
    private static final Game GAME = Game.builder("reflection")
            .show(POSITION, Audience.room())
            .command(Move.class, (move, world) -> world.put(POSITION, world.player(), move))
            .build();

    private static final int PLAYERS = 30;
    private static final int MOVES_PER_SECOND = 30;
    private static final int ROUND_TRIP_MILLIS = 180;
    private static final int WARM_UP_SECONDS = 20;
    private static final int ROUND_SECONDS = 10;
    private static final int ROUNDS = 3;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Histogram reflectedMicros = new ConcurrentHistogram(3);
    private final Histogram finalMicros = new ConcurrentHistogram(3);

    private Reflection() {}

    public static void main(String[] args) throws JoinException, InterruptedException {
        List<MirrorClient> players = new ArrayList<>();
        try (LocalMesh mesh = new LocalMesh(GAME, hooks -> {})) {
            mesh.setLatencyMillis(ROUND_TRIP_MILLIS);
            for (int number = 0; number < LocalMesh.NAMES.size(); number++) {
                while (!mesh.server(number).engine().call(Mirror::isInSync).join()) {
                    Thread.sleep(50);
                }
            }
            for (int number = 0; number < PLAYERS; number++) {
                players.add(MirrorClient.join(
                        Plan.at(mesh.url(number % LocalMesh.NAMES.size()).toString())
                                .room("hall")));
            }
            System.out.printf(
                    Locale.ROOT,
                    "%d players at %d moves a second; ms from sending a command%n",
                    PLAYERS,
                    MOVES_PER_SECOND);
            System.out.println("round  commands  reflected p50    p99  final p50    p99  ratio of p99s");
            new Reflection().play(players, WARM_UP_SECONDS);
            for (int round = 1; round <= ROUNDS; round++) {
                new Reflection().play(players, ROUND_SECONDS).print(round);
            }
        } finally {
            players.forEach(MirrorClient::close);
        }
    }

    /** Times count from when each command was due, so a stall of the sender is not hidden. */
    private Reflection play(List<MirrorClient> players, int seconds) throws InterruptedException {
        int commands = PLAYERS * MOVES_PER_SECOND * seconds;
        CountDownLatch outstanding = new CountDownLatch(commands);
        long start = System.nanoTime();
        for (int number = 0; number < commands; number++) {
            long due = start + number * 1_000_000_000L / (PLAYERS * MOVES_PER_SECOND);
            LockSupport.parkNanos(due - System.nanoTime());
            players.get(number % PLAYERS).send(new Move(number, 0), receipt -> {
                long micros = Math.max(0, System.nanoTime() - due) / 1_000;
                if (receipt.fate() == Receipt.Fate.TENTATIVE) {
                    reflectedMicros.recordValue(micros);
                } else if (receipt.fate() == Receipt.Fate.FINAL) {
                    finalMicros.recordValue(micros);
                    outstanding.countDown();
                }
            });
        }
        if (!outstanding.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new IllegalStateException(outstanding.getCount() + " commands never became final");
        }
        return this;
    }

    private void print(int round) {
        System.out.printf(
                Locale.ROOT,
                "%5d %9d %14.1f %6.1f %10.1f %6.1f %14.3f%n",
                round,
                reflectedMicros.getTotalCount(),
                millis(reflectedMicros, 50),
                millis(reflectedMicros, 99),
                millis(finalMicros, 50),
                millis(finalMicros, 99),
                millis(reflectedMicros, 99) / millis(finalMicros, 99));
    }

    private static double millis(Histogram micros, double percentile) {
        return (double) micros.getValueAtPercentile(percentile) / 1_000;
    }
}
