package dev.mirrorwarp.arena;

import static dev.mirrorwarp.arena.Arena.ONLY;
import static dev.mirrorwarp.arena.Arena.PROFILES;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.arena.Arena.Only;
import java.time.Duration;

/** The round clock, and the scoreboard. */
public final class Rounds {
    /**
     * The round that is being played, or has just ended.
     *
     * @param untilMs the game time at which it ends or, if it is over, at which the next begins
     */
    public record Round(int number, boolean over, long untilMs) {}

    /** A kill is worth one point, and a gem two. */
    public record Score(int points, int kills, int deaths) {
        static final Score KILL = new Score(1, 1, 0);
        static final Score GEM = new Score(2, 0, 0);
        static final Score DEATH = new Score(0, 0, 1);

        Score plus(Score more) {
            return new Score(points + more.points, kills + more.kills, deaths + more.deaths);
        }
    }

    record Begin(int number) {}

    record End(int number) {}

    public static final Table<Only, Round> ROUND = Table.of("round", Only.class, Round.class);
    public static final Table<PlayerId, Score> SCORES =
            Table.of("scores", PlayerId.class, Score.class).orElse(new Score(0, 0, 0));

    static final Duration LENGTH = Duration.ofSeconds(90);
    static final Duration PAUSE = Duration.ofSeconds(6);

    private Rounds() {}

    static void addTo(Game.Builder game) {
        game.show(ROUND, Audience.room())
                .show(SCORES, Audience.room())
                .onCreate(world -> begin(new Begin(1), world))
                .timer(Begin.class, Rounds::begin)
                .timer(End.class, Rounds::end);
    }

    static boolean isOver(State state) {
        return state.get(ROUND, ONLY).over();
    }

    static void credit(PlayerId player, Score more, World world) {
        // A rocket can outlast the player who launched it.
        if (world.has(PROFILES, player) && !isOver(world)) {
            world.put(SCORES, player, world.get(SCORES, player).plus(more));
        }
    }

    private static void begin(Begin begin, World world) {
        for (PlayerId player : world.scan(PROFILES).keySet()) {
            world.remove(SCORES, player);
            Arena.spawn(player, world);
        }
        world.put(
                ROUND,
                ONLY,
                new Round(begin.number(), false, world.time().plus(LENGTH).toMillis()));
        world.schedule(LENGTH, new End(begin.number()));
    }

    private static void end(End end, World world) {
        world.put(
                ROUND,
                ONLY,
                new Round(end.number(), true, world.time().plus(PAUSE).toMillis()));
        world.schedule(PAUSE, new Begin(end.number() + 1));
    }
}
