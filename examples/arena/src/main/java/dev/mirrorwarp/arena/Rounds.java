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
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The round clock, the scoreboard, and who is rewarded at the end. */
public final class Rounds {
    /**
     * The round that is being played, or has just ended.
     *
     * @param untilMs the game time at which it ends or, if it is over, at which the pause after it ends
     * @param winner once it is over, unless nobody has won
     */
    public record Round(int number, boolean over, long untilMs, Optional<PlayerId> winner) {}

    /** A kill is worth one point, and a gem two. */
    public record Score(int points, int kills, int deaths) {
        static final Score KILL = new Score(1, 1, 0);
        static final Score GEM = new Score(2, 0, 0);
        static final Score DEATH = new Score(0, 0, 1);
        static final Comparator<Score> BEST_FIRST =
                Comparator.comparingInt(Score::points).reversed().thenComparingInt(Score::deaths);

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
    static final Duration MATCH_LENGTH = Duration.ofSeconds(60);
    static final Duration PAUSE = Duration.ofSeconds(6);

    private Rounds() {}

    static void addTo(Game.Builder kind) {
        kind.show(ROUND, Audience.room()).show(SCORES, Audience.room()).timer(End.class, Rounds::end);
        Careers.payFrom(kind);
    }

    /** Plays one round after another, from the moment that a room is created. */
    static void repeatIn(Game.Builder kind, Duration length) {
        kind.onCreate(world -> begin(1, length, world))
                .timer(Begin.class, (next, world) -> begin(next.number(), length, world));
    }

    /** Closes a room where its second round would begin. The first waits for a call of {@link #begin}. */
    static void playOnceIn(Game.Builder kind) {
        kind.timer(Begin.class, (next, world) -> world.close());
    }

    /** Also true while a match waits for its players. */
    static boolean isOver(State state) {
        return state.find(ROUND, ONLY).map(Round::over).orElse(true);
    }

    static void credit(PlayerId player, Score more, World world) {
        // A rocket can outlast the player who launched it.
        if (world.has(PROFILES, player) && !isOver(world)) {
            world.put(SCORES, player, world.get(SCORES, player).plus(more));
        }
    }

    static void begin(int number, Duration length, World world) {
        for (PlayerId player : world.scan(PROFILES).keySet()) {
            world.remove(SCORES, player);
            Arena.spawn(player, world);
        }
        world.put(
                ROUND, ONLY, new Round(number, false, world.time().plus(length).toMillis(), Optional.empty()));
        world.schedule(length, new End(number));
    }

    private static void end(End end, World world) {
        Set<PlayerId> players = world.scan(PROFILES).keySet();
        Optional<PlayerId> winner = winnerAmong(players, world);
        for (PlayerId player : players) {
            Careers.reward(player, world.get(SCORES, player).points(), winner.equals(Optional.of(player)), world);
        }
        world.put(
                ROUND,
                ONLY,
                new Round(end.number(), true, world.time().plus(PAUSE).toMillis(), winner));
        world.schedule(PAUSE, new Begin(end.number() + 1));
    }

    /** Nobody wins a tie, a round without points, or one that they played alone. */
    private static Optional<PlayerId> winnerAmong(Set<PlayerId> players, State state) {
        Comparator<PlayerId> bestFirst = Comparator.comparing(player -> state.get(SCORES, player), Score.BEST_FIRST);
        List<PlayerId> ranked = players.stream().sorted(bestFirst).toList();
        return ranked.size() > 1
                        && state.get(SCORES, ranked.get(0)).points() > 0
                        && bestFirst.compare(ranked.get(0), ranked.get(1)) < 0
                ? Optional.of(ranked.get(0))
                : Optional.empty();
    }
}
