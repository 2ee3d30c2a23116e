package game;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import java.time.Duration;

/** Players race for a coin. Rules run on every mirror, so they take time and random numbers from the world alone. */
public final class Rules {
    record Point(double x, double y) {
        double distanceTo(Point other) {
            return StrictMath.hypot(x - other.x, y - other.y);
        }
    }

    record Move(Point to) {}

    record Grab(Id coin) {}

    record Scored(PlayerId player) {}

    record DropCoin() {}

    static final int SIZE = 400;
    static final double REACH = 25;
    static final double SPEED_PER_SECOND = 250;
    static final Point START = new Point(SIZE / 2.0, SIZE / 2.0);

    static final Table<PlayerId, Point> POSITIONS = Table.of("positions", PlayerId.class, Point.class);
    static final Table<Id, Point> COINS = Table.of("coins", Id.class, Point.class);
    static final Table<PlayerId, Integer> SCORES = Table.of("scores", PlayerId.class, Integer.class).orElse(0);

    private Rules() {}

    public static Game game() {
        return Game.builder("@id@")
                .grace(Duration.ofSeconds(10))
                .show(POSITIONS, Audience.room())
                .show(COINS, Audience.room())
                .show(SCORES, Audience.room())
                .effect(Scored.class)
                .onCreate(Rules::dropCoin)
                .onJoin(world -> world.put(POSITIONS, world.player(), START))
                .onLeave(world -> world.remove(POSITIONS, world.player()))
                .command(Move.class, Rules::isWalking, (move, world) -> world.put(POSITIONS, world.player(), move.to()))
                .command(Grab.class, Rules::grab)
                .timer(DropCoin.class, (drop, world) -> dropCoin(world))
                .build();
    }

    /** A check: it runs once, on the player's own mirror, and stops cheating. */
    private static boolean isWalking(Move move, Home home) {
        double seconds = home.get(POSITIONS, home.player()).distanceTo(move.to()) / SPEED_PER_SECOND;
        return home.spend(Duration.ofNanos((long) Math.ceil(seconds * 1e9)), Duration.ofSeconds(1));
    }

    /** A rule: it decides races. Of two grabs on different mirrors, the later one runs again and finds the coin gone. */
    private static void grab(Grab grab, World world) {
        Point coin = world.find(COINS, grab.coin()).orElseThrow(() -> world.reject("gone"));
        if (world.get(POSITIONS, world.player()).distanceTo(coin) > REACH) {
            throw world.reject("too far");
        }
        world.remove(COINS, grab.coin());
        world.put(SCORES, world.player(), world.get(SCORES, world.player()) + 1);
        world.emit(Audience.room(), new Scored(world.player()));
        world.schedule(Duration.ofSeconds(1), new DropCoin());
    }

    private static void dropCoin(World world) {
        world.put(COINS, world.newId(), new Point(20 + world.random(SIZE - 40), 20 + world.random(SIZE - 40)));
    }
}
