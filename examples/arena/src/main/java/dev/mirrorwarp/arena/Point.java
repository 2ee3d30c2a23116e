package dev.mirrorwarp.arena;

/** A place on the field. Trigonometry uses StrictMath, whose results are the same on every machine. */
public record Point(double x, double y) {
    public double distanceTo(Point other) {
        return StrictMath.hypot(other.x - x, other.y - y);
    }

    public double angleTo(Point other) {
        return StrictMath.atan2(other.y - y, other.x - x);
    }

    public Point ahead(double angle, double distance) {
        return new Point(x + distance * StrictMath.cos(angle), y + distance * StrictMath.sin(angle));
    }

    /** How far a ray from here goes until it meets a circle; infinity if it misses. */
    double reach(double angle, Point centre, double radius) {
        double distance = distanceTo(centre);
        double along = distance * StrictMath.cos(angleTo(centre) - angle);
        double depthSquared = radius * radius - (distance * distance - along * along);
        return along < 0 || depthSquared < 0
                ? Double.POSITIVE_INFINITY
                : StrictMath.max(0, along - StrictMath.sqrt(depthSquared));
    }
}
