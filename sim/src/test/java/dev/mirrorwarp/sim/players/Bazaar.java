package dev.mirrorwarp.sim.players;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import java.time.Duration;
import java.util.stream.IntStream;

/** A small game with something of everything that a player can see or send. */
final class Bazaar {
    record Move(double x) {}

    /** A move that is paid for with time. */
    record Walk(double x) {}

    record Buy(String item) {}

    record Say(String text) {}

    record Whisper(PlayerId to, String text) {}

    record Stock(int first, int count, String label) {}

    record Clear(int first, int count) {}

    record Crash() {}

    record Bought(PlayerId buyer, String item) {}

    record Said(String text) {}

    static final double SPEED = 10;

    static final Table<PlayerId, Double> POSITION =
            Table.of("position", PlayerId.class, Double.class).orElse(0.0);
    static final Table<PlayerId, Integer> GOLD = Table.of("gold", PlayerId.class, Integer.class);
    static final Table<String, PlayerId> OWNER = Table.of("owner", String.class, PlayerId.class);
    static final Table<Integer, String> SHELF = Table.of("shelf", Integer.class, String.class);

    private Bazaar() {}

    static Game.Builder game() {
        return Game.builder("bazaar")
                .show(POSITION, Audience.room())
                .show(GOLD, Audience.owner())
                .show(OWNER, Audience.room())
                .show(SHELF, Audience.room())
                .effect(Bought.class)
                .effect(Said.class)
                .onJoin(world -> world.put(
                        GOLD, world.player(), world.find(GOLD, world.player()).orElse(100)))
                .command(
                        Move.class,
                        (move, home) -> move.x >= 0,
                        (move, world) -> world.put(POSITION, world.player(), move.x))
                .command(Walk.class, Bazaar::hasTime, (walk, world) -> world.put(POSITION, world.player(), walk.x))
                .command(Buy.class, Bazaar::buy)
                .command(Say.class, (say, world) -> world.emit(Audience.room(), new Said(say.text)))
                .command(
                        Whisper.class,
                        (whisper, world) -> world.emit(Audience.only(whisper.to), new Said(whisper.text)))
                .command(
                        Stock.class,
                        (stock, world) -> IntStream.range(stock.first, stock.first + stock.count)
                                .forEach(place -> world.put(SHELF, place, stock.label)))
                .command(
                        Clear.class,
                        (clear, world) -> IntStream.range(clear.first, clear.first + clear.count)
                                .forEach(place -> world.remove(SHELF, place)))
                .command(Crash.class, (crash, world) -> {
                    throw new IllegalStateException("the database password is hunter2");
                });
    }

    private static boolean hasTime(Walk walk, Home home) {
        double seconds = Math.abs(walk.x - home.get(POSITION, home.player())) / SPEED;
        return home.spend(Duration.ofNanos((long) (seconds * 1e9)), Duration.ofMillis(500));
    }

    /** Bread never runs out. Anything else is sold once. */
    private static void buy(Buy buy, World world) {
        if (!buy.item.equals("bread") && world.has(OWNER, buy.item)) {
            throw world.reject("sold out");
        }
        world.put(GOLD, world.player(), world.get(GOLD, world.player()) - 10);
        world.put(OWNER, buy.item, world.player());
        world.emit(Audience.room(), new Bought(world.player(), buy.item));
    }
}
