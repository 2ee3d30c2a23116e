package dev.mirrorwarp.arena;

import java.util.List;

/**
 * The ground, and how things move on it. The page reads it from a table, so that no number is written twice.
 *
 * @param radius of a fighter
 * @param speed of a fighter, per second
 * @param range of a beam
 * @param reach how near a pickup must be
 */
public record Field(
        double width,
        double height,
        List<Wall> walls,
        double radius,
        double speed,
        double rocketSpeed,
        double blastRadius,
        double range,
        double reach,
        int reloadMs) {

    public record Wall(double left, double top, double right, double bottom) {
        boolean isWithin(double margin, Point at) {
            return at.x() > left - margin
                    && at.x() < right + margin
                    && at.y() > top - margin
                    && at.y() < bottom + margin;
        }

        /** How far a ray goes until it enters this rectangle; infinity if it misses. */
        double reach(Point from, double angle) {
            double cos = StrictMath.cos(angle);
            double sin = StrictMath.sin(angle);
            double x1 = (left - from.x()) / cos;
            double x2 = (right - from.x()) / cos;
            double y1 = (top - from.y()) / sin;
            double y2 = (bottom - from.y()) / sin;
            double enters = StrictMath.max(0, StrictMath.max(StrictMath.min(x1, x2), StrictMath.min(y1, y2)));
            double leaves = StrictMath.min(StrictMath.max(x1, x2), StrictMath.max(y1, y2));
            return enters <= leaves ? enters : Double.POSITIVE_INFINITY;
        }
    }

    private static final List<Wall> WALLS = List.of(
            new Wall(-40, -40, 1240, 0),
            new Wall(-40, 760, 1240, 800),
            new Wall(-40, 0, 0, 760),
            new Wall(1200, 0, 1240, 760),
            new Wall(160, 140, 340, 180),
            new Wall(160, 180, 200, 280),
            new Wall(860, 140, 1040, 180),
            new Wall(1000, 180, 1040, 280),
            new Wall(160, 580, 340, 620),
            new Wall(160, 480, 200, 580),
            new Wall(860, 580, 1040, 620),
            new Wall(1000, 480, 1040, 580),
            new Wall(520, 200, 680, 240),
            new Wall(520, 520, 680, 560),
            new Wall(380, 320, 420, 440),
            new Wall(780, 320, 820, 440));

    public static final Field STANDARD = new Field(1200, 760, WALLS, 16, 250, 560, 100, 520, 44, 220);

    static final List<Point> SPAWNS = List.of(
            new Point(70, 70),
            new Point(440, 70),
            new Point(760, 70),
            new Point(1130, 70),
            new Point(70, 690),
            new Point(440, 690),
            new Point(760, 690),
            new Point(1130, 690));

    /** How far one can see in a direction, up to a limit. */
    public double sight(Point from, double angle, double limit) {
        return walls.stream().mapToDouble(wall -> wall.reach(from, angle)).reduce(limit, StrictMath::min);
    }

    public boolean isInSight(Point from, Point to) {
        double distance = from.distanceTo(to);
        return sight(from, from.angleTo(to), distance) >= distance;
    }

    /** Whether a fighter fits at a place, and can get there in a straight line. */
    public boolean allowsStep(Point from, Point to) {
        return walls.stream().noneMatch(wall -> wall.isWithin(radius, to)) && isInSight(from, to);
    }
}
