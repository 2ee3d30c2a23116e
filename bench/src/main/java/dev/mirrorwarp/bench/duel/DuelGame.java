package dev.mirrorwarp.bench.duel;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;

/** A strike's damage depends on where both players are and on the health before it, so order shows in the state. */
public final class DuelGame {
    /** What every command encodes to. Its {@code note} makes up the size. */
    public static final int COMMAND_BYTES = 200;

    public static final int FULL_HEALTH = 1_000;

    public record Position(double x, double y) {}

    public record Move(Position to, String note) {}

    public record Strike(PlayerId target, String note) {}

    public static final Table<PlayerId, Position> POSITION =
            Table.of("position", PlayerId.class, Position.class).orElse(new Position(0, 0));
    public static final Table<PlayerId, Integer> HEALTH =
            Table.of("health", PlayerId.class, Integer.class).orElse(FULL_HEALTH);

    public static final Game GAME = Game.builder("duel")
            .table(POSITION)
            .table(HEALTH)
            .command(Move.class, (move, world) -> world.put(POSITION, world.player(), move.to()))
            .command(
                    Strike.class,
                    (strike, world) -> world.put(
                            HEALTH,
                            strike.target(),
                            healthAfter(
                                    world.get(POSITION, world.player()),
                                    world.get(POSITION, strike.target()),
                                    world.get(HEALTH, strike.target()))))
            .build();

    private DuelGame() {}

    /** A player who would die is restored to full health. */
    public static int healthAfter(Position striker, Position target, int health) {
        int damage = 1 + (int) (Math.abs(striker.x - target.x) + Math.abs(striker.y - target.y)) % 50;
        return health > damage ? health - damage : FULL_HEALTH;
    }
}
