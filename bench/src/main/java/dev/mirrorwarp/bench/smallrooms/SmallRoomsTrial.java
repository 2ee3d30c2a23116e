package dev.mirrorwarp.bench.smallrooms;

import static dev.mirrorwarp.bench.smallrooms.RoomHost.PLAYERS_PER_ROOM;

import dev.mirrorwarp.bench.colyseus.SharedGrid;
import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.players.FixedRatePacer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The same players and the same checks for either system. Its arguments are {@code colyseus} or a number of mirrors, the
 * number of rooms, and then any options for the mirrors' JVM, such as a profiler's.
 *
 * <p>A system that falls behind does less work, and so takes less CPU. The cost is therefore given for each step that
 * was both run and delivered to the room's players.
 */
public final class SmallRoomsTrial implements Trial {
    static final String COST = "cpu_micros_per_delivered_step";
    static final String DELIVERED = "delivered_steps_per_second";

    /** Each player turns this often. */
    static final int INPUTS_PER_SECOND = 4;

    /** An update that moves a whole room is longer than this in either protocol. Heartbeats and pongs are shorter. */
    private static final int MIN_UPDATE_BYTES = 3 * PLAYERS_PER_ROOM;

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** All that has happened since the start. */
    private record Totals(
            long nanos, double cpuSeconds, Work work, long inputsSent, long updates, long messages, long bytes) {}

    private final RoomHost host;
    private final int rooms;
    private final List<RoomHost.Seat> seats;
    private final int[] headings;
    private final SplittableRandom random = new SplittableRandom(1);
    private final double seatingSeconds;
    private long inputsSent;
    private long updates;
    private long messages;

    /** A round begins where the last one ended, or it would count the updates of steps that ran in between. */
    private Totals lastTotals;

    public SmallRoomsTrial(List<String> arguments) throws Exception {
        rooms = Integer.parseInt(arguments.get(1));
        host = arguments.get(0).equals("colyseus")
                ? new ColyseusHost(rooms)
                : new MirrorwarpHost(Integer.parseInt(arguments.get(0)), arguments.subList(2, arguments.size()));
        Meter seating = new Meter();
        seats = Seating.fill(host, rooms);
        seatingSeconds = seating.seconds();
        headings = new int[seats.size()];
        lastTotals = totals();
    }

    /** Rates are for one room or one player. */
    @Override
    public Map<String, Double> round(Duration length) throws IOException {
        Totals before = lastTotals;
        Meter meter = new Meter();
        new FixedRatePacer(seats.size() * INPUTS_PER_SECOND).play(length, beat -> turnNextPlayer());
        Totals after = totals();
        lastTotals = after;
        double seconds = (double) (after.nanos - before.nanos) / 1e9;
        long dropped = seats.stream().filter(seat -> !seat.socket().isOpen()).count();
        Trial.check(dropped == 0, dropped + " players were dropped");

        double cpuSeconds = after.cpuSeconds - before.cpuSeconds;
        double steps = (double) (after.work.steps() - before.work.steps());
        double roomUpdates = (double) (after.updates - before.updates) / PLAYERS_PER_ROOM;
        double delivered = Math.min(steps, roomUpdates);
        double playerSeconds = seats.size() * seconds;
        return Map.ofEntries(
                Map.entry(COST, 1e6 * cpuSeconds / Math.max(1, delivered)),
                Map.entry(DELIVERED, delivered / rooms / seconds),
                Map.entry("steps_per_second", steps / rooms / seconds),
                Map.entry("client_updates_per_second", roomUpdates / rooms / seconds),
                Map.entry("client_messages_per_second", (double) (after.messages - before.messages) / playerSeconds),
                Map.entry("client_bytes_per_second", (double) (after.bytes - before.bytes) / playerSeconds),
                Map.entry("inputs_sent_per_second", (double) (after.inputsSent - before.inputsSent) / playerSeconds),
                Map.entry(
                        "inputs_read_per_second",
                        (double) (after.work.inputs() - before.work.inputs()) / playerSeconds),
                Map.entry("server_cores", cpuSeconds / seconds),
                Map.entry("load_generator_cores", meter.cpuSeconds() / seconds),
                Map.entry("seating_seconds", seatingSeconds));
    }

    @Override
    public void finish() throws Exception {
        long end = System.nanoTime() + PATIENCE.toNanos();
        // Only the first room stays, so that even an overloaded server soon has time for the witness.
        seats.stream().skip(PLAYERS_PER_ROOM).forEach(seat -> seat.socket().close());
        while (!isWitnessed()) {
            Trial.check(
                    System.nanoTime() - end < 0,
                    "the witness does not see each player's last heading, on the shared grid");
            seats.stream().limit(PLAYERS_PER_ROOM).forEach(seat -> seat.socket().read(update -> {}));
            Thread.sleep(100);
        }
        seats.forEach(seat -> seat.socket().close());
        host.close();
    }

    private void turnNextPlayer() {
        // A room's players take their turns far apart, as players who do not act together would.
        int beat = (int) (inputsSent++ % seats.size());
        int player = beat % rooms * PLAYERS_PER_ROOM + beat / rooms;
        // Any heading but the present one, so that a step can tell that it has read an input.
        headings[player] = 1 + (headings[player] + random.nextInt(WalkGame.HEADINGS - 1)) % WalkGame.HEADINGS;
        seats.get(player).socket().read(this::countUpdate);
        seats.get(player).steer().accept(headings[player]);
    }

    private void countUpdate(ByteBuffer message) {
        messages++;
        if (message.remaining() >= MIN_UPDATE_BYTES) {
            updates++;
        }
    }

    private Totals totals() throws IOException {
        Work work = new Work(0, 0);
        Duration cpu = Duration.ZERO;
        for (ChildProcess process : host.processes()) {
            work = work.plus(Work.parse(process.ask()));
            cpu = cpu.plus(process.cpuTime());
        }
        long bytes =
                seats.stream().mapToLong(seat -> seat.socket().bytesReceived()).sum();
        return new Totals(System.nanoTime(), (double) cpu.toNanos() / 1e9, work, inputsSent, updates, messages, bytes);
    }

    private boolean isWitnessed() throws Exception {
        List<WalkGame.Walker> seen = host.witnessed();
        IntStream expected =
                IntStream.concat(IntStream.of(WalkGame.STILL), Arrays.stream(headings, 0, PLAYERS_PER_ROOM));
        return Arrays.equals(
                        seen.stream()
                                .mapToInt(WalkGame.Walker::heading)
                                .sorted()
                                .toArray(),
                        expected.sorted().toArray())
                && seen.stream().allMatch(walker -> walker.x() == SharedGrid.round(walker.x()));
    }
}
