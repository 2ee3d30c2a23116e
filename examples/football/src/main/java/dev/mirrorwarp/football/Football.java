package dev.mirrorwarp.football;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;

/** The game: its tables, who plays for whom, and the match's clock. {@link Physics} has its step. */
public final class Football {
    public static final int MAX_PLAYERS = 32;

    /** The key of a table with one row. */
    public static final int ONLY = 0;

    public static final Table<PlayerId, Stick> STICKS =
            Table.of("sticks", PlayerId.class, Stick.class).orElse(Stick.RELEASED);
    public static final Table<PlayerId, Car> CARS = Table.of("cars", PlayerId.class, Car.class);
    public static final Table<PlayerId, Team> TEAMS = Table.of("teams", PlayerId.class, Team.class);
    public static final Table<Integer, Ball> BALL =
            Table.of("ball", Integer.class, Ball.class).orElse(Ball.ON_THE_SPOT);
    public static final Table<Team, Integer> GOALS =
            Table.of("goals", Team.class, Integer.class).orElse(0);

    /** The game time at which the match ends, in milliseconds. */
    public static final Table<Integer, Double> FULL_TIME = Table.of("fullTime", Integer.class, Double.class);

    private static final Duration MATCH = Duration.ofMinutes(3);

    public record Goal(Team by) {}

    public record Result(int blue, int orange) {}

    record Whistle() {}

    private Football() {}

    public static Game game() {
        return builder().build();
    }

    /** For trying another input delay. */
    public static Game.Builder builder() {
        return Game.builder("football")
                .capacity(MAX_PLAYERS)
                .grace(Duration.ofSeconds(10))
                .closeWhenEmptyFor(Duration.ofMinutes(1))
                .step(Physics.STEPS_PER_SECOND, STICKS, Physics::step)
                .show(STICKS, Audience.room())
                .show(CARS, Audience.room())
                .show(TEAMS, Audience.room())
                .show(BALL, Audience.room())
                .show(GOALS, Audience.room())
                .show(FULL_TIME, Audience.room())
                .effect(Goal.class)
                .effect(Result.class)
                .timer(Whistle.class, (whistle, world) -> endMatch(world))
                .onCreate(Football::startMatch)
                .onJoin(Football::enter)
                .onLeave(world -> {
                    world.remove(CARS, world.player());
                    world.remove(TEAMS, world.player());
                });
    }

    private static void startMatch(World world) {
        for (Team team : Team.values()) {
            world.put(GOALS, team, 0);
        }
        world.put(FULL_TIME, ONLY, (double) world.time().plus(MATCH).toMillis());
        world.schedule(MATCH, new Whistle());
    }

    private static void endMatch(World world) {
        world.emit(Audience.room(), new Result(world.get(GOALS, Team.BLUE), world.get(GOALS, Team.ORANGE)));
        startMatch(world);
    }

    private static void enter(World world) {
        Collection<Team> teams = world.scan(TEAMS).values();
        Team team = 2 * Collections.frequency(teams, Team.BLUE) <= teams.size() ? Team.BLUE : Team.ORANGE;
        float x = (float) (-team.direction() * Physics.HALF_LENGTH * (0.5 + 0.4 * world.random()));
        float y = (float) (Physics.HALF_WIDTH * 1.6 * (world.random() - 0.5));
        world.put(TEAMS, world.player(), team);
        world.put(CARS, world.player(), new Car(x, y, 0, 0, team == Team.BLUE ? 0 : (float) Math.PI, 0));
    }
}
