package dev.mirrorwarp.lab.experiment;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.input.TraceRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;

/**
 * What each player of a generated trace sends.
 *
 * @param departure the time between one player's events
 * @param bytes the size to which an event's payload is padded
 */
public record Traffic(int events, Lognormal departure, int bytes) {
    private record Departure(long micros, int player) {}

    private record Keys(List<String> reads, List<String> writes, List<String> sets) {
        static Keys overwrite(String key) {
            return new Keys(List.of(), List.of(), List.of(key));
        }
    }

    /** Overwrites only. With this probability, one replaces what its player's last did; otherwise it sets a new key. */
    Trace overwrites(int players, double obsolescence, long seed) {
        int[] subjects = new int[players];
        return generate(players, seed, (player, random) -> {
            subjects[player] += random.nextDouble() < obsolescence ? 0 : 1;
            return Keys.overwrite("thing/" + player + "/" + subjects[player]);
        });
    }

    /** With this probability an event is a move. Otherwise it is a hit, which reads two positions and hurts the other. */
    Trace movesAndHits(int players, double nonCorrelation, long seed) {
        return generate(players, seed, (player, random) -> {
            int victim = (player + 1 + random.nextInt(players - 1)) % players;
            return random.nextDouble() < nonCorrelation
                    ? Keys.overwrite("pos/" + player)
                    : new Keys(List.of("pos/" + player, "pos/" + victim), List.of("hp/" + victim), List.of());
        });
    }

    /** With this probability an event advances the plot that all share. Otherwise it moves its own character. */
    Trace story(int players, double correlation, long seed) {
        return generate(
                players,
                seed,
                (player, random) -> random.nextDouble() < correlation
                        ? new Keys(List.of(), List.of("plot"), List.of())
                        : Keys.overwrite("pos/" + player));
    }

    String describe() {
        return String.format(Locale.ROOT, "%,d events of %,d bytes", events, bytes);
    }

    /** A seed's departures are the same whatever the events do, so that settings differ in nothing else. */
    private Trace generate(int players, long seed, BiFunction<Integer, Random, Keys> action) {
        // The seed is hashed, because the network uses the same seed and because close seeds give similar first values.
        Random random = new Random(Hashing.komihash5_0().hashLongToLong(seed));
        List<Departure> departures = new ArrayList<>();
        for (int player = 0; player < players; player++) {
            // Players start in turn, which is also how they are dealt to the mirrors.
            long micros = Math.round(1_000 * departure.meanMillis() * player / players);
            for (int i = 0; i < events; i++) {
                departures.add(new Departure(micros, player));
                micros += departure.drawMicros(random);
            }
        }
        departures.sort(Comparator.comparingLong(Departure::micros));
        List<TraceRow> rows = new ArrayList<>();
        for (Departure next : departures) {
            Keys keys = action.apply(next.player, random);
            rows.add(new TraceRow(
                    rows.size() + 1, next.micros, "p" + next.player, keys.reads, keys.writes, keys.sets, bytes));
        }
        return new Trace(rows);
    }
}
