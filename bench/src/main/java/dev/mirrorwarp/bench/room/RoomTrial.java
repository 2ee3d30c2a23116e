package dev.mirrorwarp.bench.room;

import dev.mirrorwarp.bench.colyseus.SharedGrid;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.players.FixedRatePacer;
import dev.mirrorwarp.bench.players.LightSocket;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The same players and the same checks for either server. Its arguments are the server, the extra warm-up, and then any
 * options for our server's JVM, such as a profiler's.
 */
public final class RoomTrial implements Trial {
    static final String MOVES = "moves_per_second";
    static final String CORES = "server_cores";
    static final String FIRST_MINUTE = "first_minute_cpu_seconds";
    static final String BYTES = "client_bytes_per_second";
    static final String UPDATES = "client_updates_per_second";
    static final int UPDATES_PER_SECOND = 20;

    static final int PLAYERS = 300;
    static final int MOVES_PER_SECOND = 30;
    private static final int MOVES_PER_MINUTE = 60 * PLAYERS * MOVES_PER_SECOND;
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final ServerUnderTest subject;
    private final List<ServerUnderTest.Seat> seats = new ArrayList<>();
    private final Position[] positions = new Position[PLAYERS];
    private final SplittableRandom random = new SplittableRandom(1);
    private final Duration cpuBeforeLoad;
    private long moves;

    /** The server's CPU time from the first join until a minute's moves were sent. Null before then. */
    private @Nullable Duration firstMinuteCpu;

    public RoomTrial(List<String> arguments) throws Exception {
        subject = arguments.get(0).equals("colyseus")
                ? new ColyseusServer()
                : new MirrorwarpServer(arguments.subList(2, arguments.size()));
        cpuBeforeLoad = subject.server().cpuTime();
        while (seats.size() < PLAYERS) {
            seats.add(subject.join());
            // Colyseus drops a client that leaves its pings unanswered.
            seats.forEach(seat -> seat.socket().read(update -> {}));
        }
        play(Duration.parse(arguments.get(1)));
    }

    @Override
    public Map<String, Double> round(Duration length) {
        long bytes = total(LightSocket::bytesReceived);
        long updates = total(LightSocket::messagesReceived);
        Duration cpu = subject.server().cpuTime();
        long movesBefore = moves;
        Meter meter = new Meter();
        play(length);
        double seconds = meter.seconds();
        double cpuSeconds = (double) subject.server().cpuTime().minus(cpu).toNanos() / 1e9;
        Trial.check(seats.stream().allMatch(seat -> seat.socket().isOpen()), "a player was dropped");

        Map<String, Double> figures = new HashMap<>(Map.of(
                CORES,
                cpuSeconds / seconds,
                MOVES,
                (double) (moves - movesBefore) / seconds,
                BYTES,
                (double) (total(LightSocket::bytesReceived) - bytes) / PLAYERS / seconds,
                UPDATES,
                (double) (total(LightSocket::messagesReceived) - updates) / PLAYERS / seconds,
                "load_generator_cores",
                meter.cpuSeconds() / seconds));
        if (firstMinuteCpu != null) {
            figures.put(FIRST_MINUTE, (double) firstMinuteCpu.toNanos() / 1e9);
        }
        return figures;
    }

    @Override
    public void finish() throws Exception {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while ((applied() < moves || !isWitnessed()) && System.nanoTime() - end < 0) {
            Thread.sleep(50);
        }
        Trial.check(applied() == moves, "the server applied " + applied() + " of " + moves + " moves");
        Trial.check(isWitnessed(), "the witness does not see every player's last position, on the shared grid");
        seats.forEach(seat -> seat.socket().close());
        subject.close();
    }

    private void play(Duration length) {
        new FixedRatePacer(PLAYERS * MOVES_PER_SECOND).play(length, beat -> move(beat % PLAYERS));
    }

    private void move(int player) {
        positions[player] = new Position(random.nextFloat(SharedGrid.SIZE), random.nextFloat(SharedGrid.SIZE));
        seats.get(player).socket().read(update -> {});
        seats.get(player).move().accept(positions[player]);
        if (++moves == MOVES_PER_MINUTE) {
            firstMinuteCpu = subject.server().cpuTime().minus(cpuBeforeLoad);
        }
    }

    private long applied() throws IOException {
        return Long.parseLong(subject.server().ask());
    }

    private boolean isWitnessed() throws IOException {
        List<Position> seen = subject.witnessed();
        return seen.size() == PLAYERS
                && seen.containsAll(Stream.of(positions).map(Position::rounded).toList());
    }

    private long total(ToLongFunction<LightSocket> count) {
        return seats.stream().map(ServerUnderTest.Seat::socket).mapToLong(count).sum();
    }
}
