package dev.mirrorwarp.bench.crowd;

import dev.mirrorwarp.bench.players.FixedRatePacer;
import dev.mirrorwarp.bench.players.LightPlayer;
import dev.mirrorwarp.bench.players.LightSocket;
import dev.mirrorwarp.wire.Codec;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** The players, who move in turn, each along a straight line. Player {@code n} is at home on mirror {@code n % mirrors}. */
final class Crowd {
    static final int MOVES_PER_SECOND = 20;

    private static final double METRES_PER_MOVE = 5.0 / MOVES_PER_SECOND;
    private static final int ONLOOKERS = 12;
    private static final long LOOK_NANOS = 2_000_000;
    private static final Codec<PlazaGame.Position> CODEC = Codec.of(PlazaGame.Position.class);

    private record Walker(LightPlayer guest, double x, double y, double heading) {}

    private final PlazaGame plaza;
    private final int mirrors;
    private final List<Walker> walkers = new ArrayList<>();

    /** The observers of the first few players. */
    private final List<MoveObserver> observers = new ArrayList<>();

    private final Histogram seenMicros = new Histogram(3);
    private FixedRatePacer pacer = new FixedRatePacer(1);
    private int firstSerial;
    private int nextSerial;
    private long lookedNanos = System.nanoTime();

    Crowd(PlazaGame plaza, int players, List<Integer> ports, int positionTable) throws IOException {
        this.plaza = plaza;
        mirrors = ports.size();
        SplittableRandom random = new SplittableRandom(1);
        for (int player = 0; player < players; player++) {
            walkers.add(new Walker(
                    new LightPlayer(ports.get(player % mirrors)),
                    random.nextDouble(plaza.metres()),
                    random.nextDouble(plaza.metres()),
                    random.nextDouble(2 * Math.PI)));
        }
        walkers.forEach(walker -> walker.guest.awaitSeat());
        for (int player = 0; player < ONLOOKERS; player++) {
            int home = player % mirrors;
            observers.add(new MoveObserver(positionTable, players, serial -> seen(serial, home)));
        }
    }

    /** Moves all players for this long, and returns how many moves they sent. */
    int walk(Duration length, int movesPerSecond) {
        seenMicros.reset();
        firstSerial = nextSerial;
        pacer = new FixedRatePacer(walkers.size() * movesPerSecond);
        return pacer.play(length, beat -> move(nextSerial++));
    }

    /** Reads the observed players' sockets. The other players read only when they move. */
    void look() {
        for (int player = 0; player < ONLOOKERS; player++) {
            walkers.get(player).guest.socket().read(observers.get(player)::read);
        }
        lookedNanos = System.nanoTime();
    }

    /** For the moves of the last walk: from when each was due to be sent until a player on another mirror saw it. */
    Histogram seenMicros() {
        return seenMicros;
    }

    double playersInSight() {
        return observers.stream()
                .mapToInt(MoveObserver::playersInSight)
                .average()
                .orElseThrow();
    }

    double perPlayer(ToLongFunction<LightSocket> count) {
        return sockets().mapToLong(count).average().orElseThrow();
    }

    void disperse() {
        sockets().forEach(LightSocket::close);
    }

    private Stream<LightSocket> sockets() {
        return walkers.stream().map(walker -> walker.guest.socket());
    }

    private void move(int serial) {
        int player = serial % walkers.size();
        int step = serial / walkers.size();
        Walker walker = walkers.get(player);
        if (player >= ONLOOKERS) {
            walker.guest.socket().read(update -> {});
        }
        walker.guest.command(CODEC.encode(new PlazaGame.Position(
                plaza.wrap(walker.x + step * METRES_PER_MOVE * Math.cos(walker.heading)),
                plaza.wrap(walker.y + step * METRES_PER_MOVE * Math.sin(walker.heading)),
                serial)));
        if (System.nanoTime() - lookedNanos >= LOOK_NANOS) {
            look();
        }
    }

    private void seen(int serial, int onlookersHome) {
        if (serial >= firstSerial && serial % walkers.size() % mirrors != onlookersHome) {
            seenMicros.recordValue((System.nanoTime() - pacer.dueNanos(serial - firstSerial)) / 1_000);
        }
    }
}
