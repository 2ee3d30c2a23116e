package dev.mirrorwarp.arena;

import static dev.mirrorwarp.arena.Arena.FIELD;
import static dev.mirrorwarp.arena.Arena.FIGHTERS;
import static dev.mirrorwarp.arena.Arena.FULL_HEALTH;
import static dev.mirrorwarp.arena.Arena.POSES;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.arena.Arena.Fighter;
import java.time.Duration;

/** Things to race for. Two homes can both see one lying there, so the rule, and not the check, decides who gets it. */
public final class Pickups {
    public enum Kind {
        GEM,
        HEALTH,
        ROCKETS
    }

    public record Grab(Point at) {}

    public record Taken(PlayerId by, Point at, Kind kind) {}

    record Restock(Point at, Kind kind) {}

    public static final Table<Point, Kind> PICKUPS = Table.of("pickups", Point.class, Kind.class);

    static final Point CENTRE = new Point(600, 380);
    private static final Duration RESTOCK_AFTER = Duration.ofSeconds(10);
    private static final int MAX_ROCKETS = 5;

    private Pickups() {}

    static void addTo(Game.Builder game) {
        game.show(PICKUPS, Audience.room())
                .onCreate(world -> {
                    world.put(PICKUPS, CENTRE, Kind.GEM);
                    world.put(PICKUPS, new Point(100, 380), Kind.HEALTH);
                    world.put(PICKUPS, new Point(1100, 380), Kind.HEALTH);
                    world.put(PICKUPS, new Point(600, 120), Kind.ROCKETS);
                    world.put(PICKUPS, new Point(600, 640), Kind.ROCKETS);
                })
                .command(Grab.class, Pickups::isWithinReach, Pickups::grab)
                .timer(Restock.class, (restock, world) -> world.put(PICKUPS, restock.at(), restock.kind()))
                .effect(Taken.class);
    }

    private static boolean isWithinReach(Grab grab, Home home) {
        return home.find(POSES, home.player())
                .filter(pose -> pose.at().distanceTo(grab.at()) <= FIELD.reach())
                .isPresent();
    }

    private static void grab(Grab grab, World world) {
        if (Rounds.isOver(world)) {
            throw world.reject("no round is on");
        }
        Kind kind = world.find(PICKUPS, grab.at()).orElseThrow(() -> world.reject("too late"));
        Fighter fighter = Arena.living(world);
        PlayerId player = world.player();
        switch (kind) {
            case GEM -> Rounds.credit(player, Rounds.Score.GEM, world);
            case HEALTH -> world.put(FIGHTERS, player, new Fighter(FULL_HEALTH, fighter.rockets()));
            case ROCKETS ->
                world.put(
                        FIGHTERS,
                        player,
                        new Fighter(fighter.health(), StrictMath.min(MAX_ROCKETS, fighter.rockets() + 3)));
        }
        world.remove(PICKUPS, grab.at());
        world.schedule(RESTOCK_AFTER, new Restock(grab.at(), kind));
        world.emit(Audience.room(), new Taken(player, grab.at(), kind));
    }
}
