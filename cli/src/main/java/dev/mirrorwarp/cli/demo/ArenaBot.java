package dev.mirrorwarp.cli.demo;

import static dev.mirrorwarp.arena.Arena.FIELD;
import static dev.mirrorwarp.arena.Arena.POSES;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.arena.Arena;
import dev.mirrorwarp.arena.Arena.Fighter;
import dev.mirrorwarp.arena.Arena.Move;
import dev.mirrorwarp.arena.Arena.Pose;
import dev.mirrorwarp.arena.Pickups;
import dev.mirrorwarp.arena.Point;
import dev.mirrorwarp.arena.Weapons;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.client.MirrorClient;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** Fights in the arena. It is slower and less accurate than a person, so that they can win. */
final class ArenaBot implements Bot.Mind {
    private static final double SPEED = 0.7 * FIELD.speed();
    private static final double RANGE = 0.75 * FIELD.range();
    private static final double AIM_ERROR = 0.11;
    private static final double REACTION_SECONDS = 0.55;

    private final Random random = new Random();
    private final String name;
    private Deque<Point> path = new ArrayDeque<>();
    private long playedNanos = System.nanoTime();
    private double secondsToShot;

    ArenaBot(String name) {
        this.name = name;
    }

    @Override
    public void play(MirrorClient client) {
        double seconds = Math.min(0.1, (System.nanoTime() - playedNanos) / 1e9);
        playedNanos = System.nanoTime();
        // A bot has the colour of its home mirror.
        Arena.Profile profile = new Arena.Profile(name, LocalMesh.NAMES.indexOf(client.mirror()));
        if (!client.find(Arena.PROFILES, client.player()).equals(Optional.of(profile))) {
            client.send(new Arena.Enter(profile));
        }
        client.find(Arena.FIGHTERS, client.player()).ifPresent(fighter -> fight(client, fighter, seconds));
    }

    private void fight(MirrorClient client, Fighter fighter, double seconds) {
        Map<PlayerId, Pose> others =
                new HashMap<>(client.interpolate(POSES, (from, to, share) -> share < 0.5 ? from : to));
        Pose own = others.remove(client.player());
        if (own == null) {
            return;
        }
        List<Point> wanted = client.scan(Pickups.PICKUPS).entrySet().stream()
                .filter(pickup -> wants(pickup.getValue(), fighter))
                .map(Map.Entry::getKey)
                .toList();
        Point at = walk(own.at(), SPEED * seconds, wanted);
        Optional<Point> foe = others.values().stream()
                .map(Pose::at)
                .filter(other -> at.distanceTo(other) < RANGE && FIELD.isInSight(at, other))
                .min(Comparator.comparingDouble(at::distanceTo));
        double aim = foe.map(at::angleTo)
                .orElseGet(() -> at.equals(own.at()) ? own.aim() : own.at().angleTo(at));
        client.send(new Move(new Pose(at, aim)));
        wanted.stream()
                .filter(pickup -> at.distanceTo(pickup) < FIELD.reach())
                .forEach(pickup -> client.send(new Pickups.Grab(pickup)));

        secondsToShot = foe.isPresent() ? secondsToShot - seconds : REACTION_SECONDS;
        if (secondsToShot <= 0) {
            secondsToShot = REACTION_SECONDS;
            double shaky = aim + AIM_ERROR * random.nextGaussian();
            client.send(
                    fighter.rockets() > 0 && random.nextInt(5) == 0
                            ? new Weapons.Launch(shaky)
                            : new Weapons.Shoot(shaky, client.shownTime().toMillis(), Optional.empty()));
        }
    }

    private static boolean wants(Pickups.Kind kind, Fighter fighter) {
        return switch (kind) {
            case GEM -> true;
            case HEALTH -> fighter.health() <= Arena.FULL_HEALTH / 2;
            case ROCKETS -> fighter.rockets() == 0;
        };
    }

    private Point walk(Point from, double distance, List<Point> wanted) {
        // After a respawn or a refused move, it is no longer on its path.
        if (path.isEmpty() || !PathFinder.leadsOn(from, path.element())) {
            boolean isGreedy = !wanted.isEmpty() && random.nextInt(3) > 0;
            path = PathFinder.between(
                    from, isGreedy ? wanted.get(random.nextInt(wanted.size())) : PathFinder.anywhere(random));
        }
        Point at = from;
        for (double left = distance; !path.isEmpty(); at = path.remove()) {
            double leg = at.distanceTo(path.element());
            if (leg > left) {
                return at.ahead(at.angleTo(path.element()), left);
            }
            left -= leg;
        }
        return at;
    }
}
