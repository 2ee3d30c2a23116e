package dev.mirrorwarp.bench.mirror;

import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.mesh.DurableMesh;
import dev.mirrorwarp.bench.mesh.FinalCounter;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.players.FinalCommands;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * {@link DurableMirrors} at saturation, but with each player on a WebSocket. One thread plays for all of them. It shares the cores
 * with the mirrors, and its processor time is counted apart.
 */
public final class ThroughSessions implements Trial {
    static final String MIRROR_CPU = "cpu_micros_per_event";
    static final String PLAYER_CPU = "players_cpu_micros_per_event";
    static final String FIRST_MINUTE_CPU = "first_minute_cpu_micros_per_event";

    /** The rounds that begin within this much play make up the first minute, so it suits as the warm-up. */
    static final Duration FIRST_MINUTE = Duration.ofMinutes(1);

    /** The least time between a player's commands, which keeps them within the default limit of 120 a second. */
    private static final long PASS_NANOS = 10_000_000;

    private final List<FinalCommands> finals =
            Stream.generate(FinalCommands::new).limit(DriverThreads.NODES).toList();
    private final DurableMesh mesh = new DurableMesh(DuelGame.GAME, finals, UnaryOperator.identity());
    private final List<DuelPlayer> players = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(0);
    private Duration played = Duration.ZERO;
    private double firstMinuteCpuSeconds;
    private double firstMinuteEvents;

    public ThroughSessions(List<String> arguments) throws IOException {
        for (int number = 0; number < CommandSequence.PLAYERS; number++) {
            players.add(new DuelPlayer(
                    mesh.servers().get(number % DriverThreads.NODES).address().getPort()));
            if (number % 100 == 0) {
                // Those who are seated must answer pings.
                players.forEach(DuelPlayer::read);
            }
        }
    }

    @Override
    public Map<String, Double> round(Duration length) {
        FinalCounter.Mark before = lastFinal();
        double playersBefore = threadCpuSeconds();
        Meter meter = new Meter();
        while (meter.seconds() < (double) length.toNanos() / 1e9) {
            long nextPassNanos = System.nanoTime() + PASS_NANOS;
            for (DuelPlayer player : players) {
                player.read();
                player.act(players, random);
            }
            LockSupport.parkNanos(nextPassNanos - System.nanoTime());
        }
        double playerCores = (threadCpuSeconds() - playersBefore) / meter.seconds();
        double mirrorCores = meter.cpuSeconds() / meter.seconds() - playerCores;
        FinalCounter.Mark after = lastFinal();
        Trial.check(after.events() > before.events(), "nothing became final");
        double perSecond =
                1e9 * (double) (after.events() - before.events()) / (double) (after.nanos() - before.nanos());
        if (played.compareTo(FIRST_MINUTE) < 0) {
            firstMinuteCpuSeconds += mirrorCores * meter.seconds();
            firstMinuteEvents += perSecond * meter.seconds();
        }
        played = played.plus(length);
        return Map.of(
                FIRST_MINUTE_CPU,
                1e6 * firstMinuteCpuSeconds / firstMinuteEvents / DriverThreads.NODES,
                MirrorStudy.FINAL,
                perSecond,
                MIRROR_CPU,
                1e6 * mirrorCores / perSecond / DriverThreads.NODES,
                PLAYER_CPU,
                1e6 * playerCores / perSecond);
    }

    @Override
    public void finish() {
        try (mesh) {
            DriverThreads.await(
                    () -> {
                        players.forEach(DuelPlayer::read);
                        long accepted =
                                players.stream().mapToLong(DuelPlayer::accepted).sum();
                        return finals.stream().allMatch(commands -> commands.count() == accepted);
                    },
                    "the mirrors lost commands");
            players.forEach(DuelPlayer::close);
        }
    }

    private FinalCounter.Mark lastFinal() {
        return mesh.ask((mirror, counter) -> counter.mark()).get(0);
    }

    private static double threadCpuSeconds() {
        return (double) ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }
}
