package dev.mirrorwarp.arena;

import static dev.mirrorwarp.arena.Arena.FIELD;
import static dev.mirrorwarp.arena.Arena.FIGHTERS;
import static dev.mirrorwarp.arena.Arena.POSES;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.arena.Arena.Fighter;
import dev.mirrorwarp.arena.Arena.Pose;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Beams, which hit what the shooter saw, and rockets, which fly by timers. */
public final class Weapons {
    /**
     * Fires a beam.
     *
     * @param seenMs the game time that the shooter's screen showed
     * @param beam filled in by the home, whatever the client sent
     */
    public record Shoot(double aim, long seenMs, Optional<Beam> beam) {}

    public record Launch(double aim) {}

    /**
     * A rocket's position is computed from the time. Its row therefore never changes, and the page can draw it at any
     * frame rate.
     */
    public record Rocket(PlayerId by, Point from, double aim, long launchedMs) {}

    record Fly(Id rocket, Point at) {}

    record Square(int column, int row) {
        static Square of(double x, double y) {
            return new Square((int) (x / 100), (int) (y / 100));
        }
    }

    public record Beam(PlayerId by, Point from, Point to, Optional<PlayerId> victim) {}

    public record Blast(Point at) {}

    public record Killed(PlayerId by, PlayerId victim) {}

    public static final Table<Id, Rocket> ROCKETS = Table.of("rockets", Id.class, Rocket.class);

    private static final Index<PlayerId, Pose, Square> GRID = Index.of(
            POSES,
            Square.class,
            (player, pose) -> Square.of(pose.at().x(), pose.at().y()));

    static final int BEAM_DAMAGE = 20;
    private static final int BLAST_DAMAGE = 100;
    private static final Duration RELOAD = Duration.ofMillis(FIELD.reloadMs());
    private static final Duration TICK = Duration.ofMillis(50);
    private static final double STRIDE = FIELD.rocketSpeed() * TICK.toMillis() / 1_000;

    private Weapons() {}

    static void addTo(Game.Builder game) {
        game.history(POSES, Duration.ofMillis(400))
                .command(Shoot.class, (shot, home) -> isLoaded(home), Weapons::shoot)
                .amend(Shoot.class, Weapons::trace)
                .show(ROCKETS, Audience.room())
                .index(GRID)
                .command(Launch.class, (launch, home) -> isLoaded(home), Weapons::launch)
                .timer(Fly.class, Weapons::fly)
                .effect(Beam.class)
                .effect(Blast.class)
                .effect(Killed.class);
    }

    private static boolean isLoaded(Home home) {
        return home.has(POSES, home.player()) && home.spend(RELOAD, RELOAD.multipliedBy(2));
    }

    /**
     * Traces the beam. It runs once, at the shooter's home, since only that mirror knows what the shooter was shown.
     */
    private static Shoot trace(Shoot shot, Home home) {
        Point from = home.get(POSES, home.player()).at();
        Map<PlayerId, Pose> seen =
                home.asShownAt(Duration.ofMillis(shot.seenMs())).scan(POSES);
        Beam beam = cast(home.player(), from, shot.aim(), FIELD.range(), seen);
        return new Shoot(shot.aim(), shot.seenMs(), Optional.of(beam));
    }

    private static void shoot(Shoot shot, World world) {
        Arena.living(world);
        Beam beam = shot.beam().orElseThrow();
        world.emit(Audience.room(), beam);
        beam.victim().ifPresent(victim -> hurt(victim, BEAM_DAMAGE, beam.by(), world));
    }

    private static void launch(Launch launch, World world) {
        Fighter fighter = Arena.living(world);
        if (fighter.rockets() == 0) {
            throw world.reject("no rockets");
        }
        Id id = world.newId();
        Point from = world.get(POSES, world.player()).at();
        world.put(FIGHTERS, world.player(), new Fighter(fighter.health(), fighter.rockets() - 1));
        world.put(
                ROCKETS,
                id,
                new Rocket(world.player(), from, launch.aim(), world.time().toMillis()));
        world.schedule(TICK, new Fly(id, from));
    }

    private static void fly(Fly fly, World world) {
        Rocket rocket = world.get(ROCKETS, fly.rocket());
        Map<PlayerId, Pose> poses = near(fly.at(), STRIDE + 2 + FIELD.radius(), world);
        // It looks a little ahead, and so bursts in front of a wall and not inside it.
        double free = fly.at()
                        .distanceTo(cast(rocket.by(), fly.at(), rocket.aim(), STRIDE + 2, poses)
                                .to())
                - 1;
        if (free > STRIDE) {
            world.schedule(TICK, new Fly(fly.rocket(), fly.at().ahead(rocket.aim(), STRIDE)));
            return;
        }
        Point at = fly.at().ahead(rocket.aim(), free);
        world.remove(ROCKETS, fly.rocket());
        world.emit(Audience.room(), new Blast(at));
        near(at, FIELD.blastRadius(), world).forEach((player, pose) -> {
            double force = 1 - at.distanceTo(pose.at()) / FIELD.blastRadius();
            if (force > 0 && !player.equals(rocket.by()) && FIELD.isInSight(at, pose.at())) {
                hurt(player, (int) (BLAST_DAMAGE * force), rocket.by(), world);
            }
        });
    }

    /** Scans only the squares within a distance, so that a late move elsewhere makes no rocket fly again. */
    private static Map<PlayerId, Pose> near(Point at, double distance, World world) {
        Square first = Square.of(at.x() - distance, at.y() - distance);
        Square last = Square.of(at.x() + distance, at.y() + distance);
        Map<PlayerId, Pose> poses = new TreeMap<>();
        for (int column = first.column(); column <= last.column(); column++) {
            for (int row = first.row(); row <= last.row(); row++) {
                poses.putAll(world.scan(GRID, new Square(column, row)));
            }
        }
        return poses;
    }

    /** Follows a ray to the first wall or fighter. */
    private static Beam cast(PlayerId by, Point from, double aim, double range, Map<PlayerId, Pose> poses) {
        double length = FIELD.sight(from, aim, range);
        Optional<PlayerId> victim = Optional.empty();
        for (Map.Entry<PlayerId, Pose> other : poses.entrySet()) {
            double reach = from.reach(aim, other.getValue().at(), FIELD.radius());
            if (reach < length && !other.getKey().equals(by)) {
                length = reach;
                victim = Optional.of(other.getKey());
            }
        }
        return new Beam(by, from, from.ahead(aim, length), victim);
    }

    private static void hurt(PlayerId victim, int damage, PlayerId by, World world) {
        Fighter fighter = world.find(FIGHTERS, victim).orElse(null);
        if (fighter == null || Rounds.isOver(world)) {
            return;
        }
        if (fighter.health() > damage) {
            world.put(FIGHTERS, victim, new Fighter(fighter.health() - damage, fighter.rockets()));
        } else {
            Arena.die(victim, world);
            Rounds.credit(by, Rounds.Score.KILL, world);
            Rounds.credit(victim, Rounds.Score.DEATH, world);
            world.emit(Audience.room(), new Killed(by, victim));
        }
    }
}
