package dev.mirrorwarp.bench.crowd;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A square of grid cells that wraps around, in which each player sees nine cells, and drones chase whoever is nearest. */
final class PlazaGame {
    static final int CELL_METRES = 32;

    private static final int PLAYERS_IN_SIGHT = 50;
    private static final int DRONES = 100;
    private static final Duration TICK = Duration.ofMillis(50);
    private static final float DRONE_METRES_PER_TICK = 0.2f;

    /**
     * Where a player is. As a command, it moves them there.
     *
     * @param serial counts all players' moves, so that whoever sees one can tell when it was sent
     */
    record Position(float x, float y, int serial) {}

    record Drone(float x, float y) {}

    record Square(int column, int row) {}

    record Tick() {}

    static final Table<PlayerId, Position> POSITION = Table.of("position", PlayerId.class, Position.class);

    private static final Table<Integer, Drone> DRONE = Table.of("drone", Integer.class, Drone.class);
    private static final Index<PlayerId, Position, Square> PLAYERS_IN =
            Index.of(POSITION, Square.class, (player, at) -> squareOf(at.x, at.y));
    private static final Index<Integer, Drone, Square> DRONES_IN =
            Index.of(DRONE, Square.class, (number, at) -> squareOf(at.x, at.y));

    private final int players;
    private final int side;

    /** The square grows with the number of players, so that their density stays the same. */
    PlazaGame(int players) {
        this.players = players;
        side = (int) Math.round(Math.sqrt(9.0 * players / PLAYERS_IN_SIGHT));
    }

    Game game() {
        return Game.builder("plaza")
                .capacity(players)
                .showNear(PLAYERS_IN, this::around)
                .showNear(DRONES_IN, this::around)
                .onCreate(this::releaseDrones)
                .command(Position.class, (position, world) -> world.put(POSITION, world.player(), position))
                .timer(
                        Tick.class,
                        (tick, world) -> world.scan(DRONE).forEach((number, drone) -> fly(number, drone, world)))
                .build();
    }

    int metres() {
        return side * CELL_METRES;
    }

    float wrap(double metres) {
        float wrapped = (float) (metres - metres() * Math.floor(metres / metres()));
        return wrapped < metres() ? wrapped : 0;
    }

    private List<Square> around(PlayerId player, State state) {
        List<Square> squares = new ArrayList<>(9);
        state.find(POSITION, player).map(at -> squareOf(at.x, at.y)).ifPresent(centre -> {
            for (int i = 0; i < 9; i++) {
                squares.add(new Square(
                        Math.floorMod(centre.column + i % 3 - 1, side), Math.floorMod(centre.row + i / 3 - 1, side)));
            }
        });
        return squares;
    }

    private void releaseDrones(World world) {
        for (int number = 0; number < DRONES; number++) {
            world.put(DRONE, number, new Drone(wrap(world.random() * metres()), wrap(world.random() * metres())));
        }
        world.repeat("physics", TICK, new Tick());
    }

    /**
     * Steers towards the nearest player in the drone's cell, or else east. A late move can therefore change its course,
     * and every later tick.
     */
    private void fly(int number, Drone drone, World world) {
        double east = CELL_METRES * 2;
        double north = 0;
        for (Position player :
                world.scan(PLAYERS_IN, squareOf(drone.x, drone.y)).values()) {
            double x = player.x - drone.x;
            double y = player.y - drone.y;
            if (x * x + y * y < east * east + north * north) {
                east = x;
                north = y;
            }
        }
        double share = DRONE_METRES_PER_TICK / Math.max(DRONE_METRES_PER_TICK, Math.sqrt(east * east + north * north));
        world.put(DRONE, number, new Drone(wrap(drone.x + share * east), wrap(drone.y + share * north)));
    }

    private static Square squareOf(float x, float y) {
        return new Square((int) (x / CELL_METRES), (int) (y / CELL_METRES));
    }
}
