package game;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import java.time.Duration;
import java.util.Map;

/** Pucks bump each other off a round table. The step runs on every mirror, so it takes time and random numbers from the world alone. */
public final class Rules {
    /** What a player is pressing. */
    record Stick(double x, double y) {
        /** This runs on whatever a client sends, so a modified one pushes no harder. */
        Stick {
            x = Math.max(-1, Math.min(1, x));
            y = Math.max(-1, Math.min(1, y));
        }
    }

    /** Its place is in pixels from the table's centre, and its speed in pixels a step. */
    record Puck(double x, double y, double vx, double vy) {}

    record Fell(PlayerId player) {}

    static final int STEPS_PER_SECOND = 60;
    static final double TABLE_RADIUS = 180;
    static final double PUCK_RADIUS = 16;
    static final double THRUST = 0.14;
    static final double GLIDE = 0.97;
    static final double SPRING = 0.2;
    static final Stick RELEASED = new Stick(0, 0);

    static final Table<PlayerId, Stick> STICKS = Table.of("sticks", PlayerId.class, Stick.class).orElse(RELEASED);
    static final Table<PlayerId, Puck> PUCKS = Table.of("pucks", PlayerId.class, Puck.class);
    static final Table<PlayerId, PlayerId> BUMPED_BY = Table.of("bumpedBy", PlayerId.class, PlayerId.class);
    static final Table<PlayerId, Integer> SCORES = Table.of("scores", PlayerId.class, Integer.class).orElse(0);

    private Rules() {}

    public static Game game() {
        return Game.builder("@id@")
                .capacity(8)
                .grace(Duration.ofSeconds(10))
                .step(STEPS_PER_SECOND, STICKS, Rules::step)
                .show(STICKS, Audience.room())
                .show(PUCKS, Audience.room())
                .show(SCORES, Audience.room())
                .table(BUMPED_BY)
                .effect(Fell.class)
                .onJoin(world -> place(world.player(), world))
                .onLeave(world -> {
                    world.remove(PUCKS, world.player());
                    world.remove(BUMPED_BY, world.player());
                })
                .build();
    }

    /** Each puck moves by where the others were before this step, so their order favours nobody. */
    private static void step(World world) {
        Map<PlayerId, Puck> before = world.scan(PUCKS);
        for (PlayerId player : before.keySet()) {
            Puck puck = move(player, before, world);
            if (length(puck.x(), puck.y()) <= TABLE_RADIUS) {
                world.put(PUCKS, player, puck);
            } else {
                fall(player, world);
            }
        }
    }

    private static Puck move(PlayerId player, Map<PlayerId, Puck> pucks, World world) {
        Puck puck = pucks.get(player);
        Stick stick = world.get(STICKS, player);
        double thrust = THRUST / Math.max(1, length(stick.x(), stick.y()));
        double vx = GLIDE * puck.vx() + thrust * stick.x();
        double vy = GLIDE * puck.vy() + thrust * stick.y();
        for (Map.Entry<PlayerId, Puck> other : pucks.entrySet()) {
            double dx = puck.x() - other.getValue().x();
            double dy = puck.y() - other.getValue().y();
            double distance = length(dx, dy);
            if (distance > 0 && distance < 2 * PUCK_RADIUS) {
                double push = SPRING * (2 * PUCK_RADIUS - distance) / distance;
                vx += push * dx;
                vy += push * dy;
                world.put(BUMPED_BY, player, other.getKey());
            }
        }
        // A puck that never quite stopped would be sent to every player at every step.
        return length(vx, vy) < 0.001 ? new Puck(puck.x(), puck.y(), 0, 0) : new Puck(puck.x() + vx, puck.y() + vy, vx, vy);
    }

    private static void fall(PlayerId player, World world) {
        world.find(BUMPED_BY, player).ifPresent(rival -> world.put(SCORES, rival, world.get(SCORES, rival) + 1));
        world.remove(BUMPED_BY, player);
        world.emit(Audience.room(), new Fell(player));
        place(player, world);
    }

    /** Pucks that began on top of each other would fly apart, so this looks for a free spot. */
    private static void place(PlayerId player, World world) {
        Puck spot = randomSpot(world);
        for (int tries = 0; tries < 20 && isTaken(spot, world); tries++) {
            spot = randomSpot(world);
        }
        world.put(PUCKS, player, spot);
    }

    private static Puck randomSpot(World world) {
        double angle = 2 * Math.PI * world.random();
        return new Puck(TABLE_RADIUS / 2 * StrictMath.cos(angle), TABLE_RADIUS / 2 * StrictMath.sin(angle), 0, 0);
    }

    private static boolean isTaken(Puck spot, World world) {
        return world.scan(PUCKS).values().stream()
                .anyMatch(puck -> length(puck.x() - spot.x(), puck.y() - spot.y()) < 2 * PUCK_RADIUS);
    }

    static double length(double x, double y) {
        return Math.sqrt(x * x + y * y);
    }
}
